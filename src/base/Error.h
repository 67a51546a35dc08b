#ifndef lot_base_Error_h
#define lot_base_Error_h

#include "itkTransport/Error.h"

#endif
