#ifndef lot_base_Text_h
#define lot_base_Text_h

#include "itkTransport/Text.h"

#endif
