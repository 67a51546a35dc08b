#ifndef lot_base_OptionKinds_h
#define lot_base_OptionKinds_h

#include "itkTransport/OptionKinds.h"

#endif
