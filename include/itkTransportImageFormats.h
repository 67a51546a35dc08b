#ifndef itkTransportImageFormats_h
#define itkTransportImageFormats_h

// Whatever reads or writes files includes this, and so registers the image formats as ITK's own reader does.
#if defined(ITK_IO_FACTORY_REGISTER_MANAGER) || defined(ITK_IMAGEIO_FACTORY_REGISTER_MANAGER)
#  include "itkImageIOFactoryRegisterManager.h"
#endif

#endif
