#ifndef lot_cli_PairArguments_h
#define lot_cli_PairArguments_h

#include "Inputs.h"
#include "Progress.h"

#include "itkTransportPairMap.h"

namespace itk::lot::cli
{
/** PairArguments names a template and a target, and says how to prepare and map them. */
class PairArguments
{
public:
  void
  Declare(Arguments & arguments)
  {
    arguments.Require("TEMPLATE", m_Template, "The image whose mass is moved, such as a baseline scan");
    arguments.Require("TARGET", m_Target, "The image that it is moved onto");
    arguments.Allow(lot::Declare(m_Options), "Solver");
    m_Preparation.Declare(arguments);
    arguments.Allow({ FindOption(lot::Declare(m_Table), "series") }, "Preparation");
  }

  std::vector<Path>
  ListInputs() const
  {
    return m_Preparation.ListInputs(*MakeCohort());
  }

  TransportPairMap::Pointer
  Map() const
  {
    auto map = TransportPairMap::New();
    map->SetCohort(MakeCohort());
    map->SetPreparation(m_Preparation.Make());
    map->SetOptions(m_Options);
    UpdateWithProgress(*map, "Mapping");
    return map;
  }

private:
  TransportCohort::Pointer
  MakeCohort() const
  {
    auto pair = TransportCohort::New();
    pair->SetOptions(m_Table);
    pair->AddFile(m_Template);
    pair->AddFile(m_Target);
    return pair;
  }

  std::string          m_Template;
  std::string          m_Target;
  MapOptions           m_Options;
  TableOptions         m_Table;
  PreparationArguments m_Preparation;
};
} // namespace itk::lot::cli

#endif
