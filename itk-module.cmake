itk_module(LinearOptimalTransport
  DEPENDS
    ITKCommon
  PRIVATE_DEPENDS
    ITKEigen3
    ITKGDCM
    ITKHDF5
    ITKIOImageBase
    ITKMetricsv4
    ITKNIFTI
    ITKOptimizersv4
    ITKTransform
    ITKZLIB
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
