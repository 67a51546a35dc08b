set(LinearOptimalTransport_COHORT_MODULES)
set(LinearOptimalTransport_COHORT_TEST_MODULES)
if(NOT LinearOptimalTransport_FILTERS_ONLY)
  set(LinearOptimalTransport_COHORT_TEST_MODULES ITKDisplacementField ITKImageSources ITKIOGDCM)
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
  ENABLE_SHARED
  DEPENDS
    ITKCommon
  PRIVATE_DEPENDS
    ITKDoubleConversion
    ITKEigen3
    ITKKWSys
    ${LinearOptimalTransport_COHORT_MODULES}
  TEST_DEPENDS
    ITKGoogleTest
    ${LinearOptimalTransport_COHORT_TEST_MODULES}
  DESCRIPTION
    "Represents images by their optimal transport maps from templates, and models a cohort as a mixture of factor
    analysers in the templates' tangent planes, to synthesize and classify images (Park and Thorpe, CVPR 2018)."
  EXCLUDE_FROM_DEFAULT
)
