#ifndef itkTransport_ImageFormats_h
#define itkTransport_ImageFormats_h

// The usual formats always work. What reads files includes this to register the rest, as ITK's own reader does.
#if defined(ITK_IO_FACTORY_REGISTER_MANAGER) || defined(ITK_IMAGEIO_FACTORY_REGISTER_MANAGER)
#  include "itkImageIOFactoryRegisterManager.h"
#endif

#endif
