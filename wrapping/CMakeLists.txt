itk_wrap_module(LinearOptimalTransport)
# The API shows only ITKCommon's types, so Python need not load the other modules that the library uses.
set(WRAPPER_LIBRARY_DEPENDS ITKCommon ITKPyBase)
set(WRAPPER_SUBMODULE_ORDER itkTransportObjects)
itk_auto_load_submodules()
itk_end_wrap_module()
