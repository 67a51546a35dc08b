set(LinearOptimalTransport_COHORT_MODULES)
if(NOT LinearOptimalTransport_FILTERS_ONLY)
  set(LinearOptimalTransport_COHORT_MODULES
    ITKGDCM
    ITKHDF5
    ITKIOBMP
    ITKIOGDCM
    ITKIOImageBase
    ITKIOJPEG
    ITKIOMeta
    ITKIOMINC
    ITKIONIFTI
    ITKIONRRD
    ITKIOPNG
    ITKIOTIFF
    ITKMetricsv4
    ITKNIFTI
    ITKNrrdIO
    ITKOptimizersv4
    ITKPNG
    ITKStatistics
    ITKTransform
    ITKZLIB
  )
endif()

itk_module(LinearOptimalTransport
  DEPENDS
    ITKCommon
  PRIVATE_DEPENDS
    ITKEigen3
    ITKKWSys
    ${LinearOptimalTransport_COHORT_MODULES}
  TEST_DEPENDS
    ITKDisplacementField
    ITKGoogleTest
    ITKImageSources
    ITKIOGDCM
  DESCRIPTION
    "Represents images by their optimal transport maps from templates, and models a cohort as a mixture of factor
    analysers in the templates' tangent planes, to synthesize and classify images (Park and Thorpe, CVPR 2018)."
  EXCLUDE_FROM_DEFAULT
)
