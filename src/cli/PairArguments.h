#ifndef lot_cli_PairArguments_h
#define lot_cli_PairArguments_h

#include "base/OptionKinds.h"
#include "cli/Inputs.h"
#include "cli/Progress.h"

#include "itkOptimalTransportMapFilter.h"

namespace itk::lot::cli
{
/** A template and a target, and how to prepare and map them. */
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

  /** Calls finish(filter, notes, seconds) with the updated filter. The seconds leave out reading and preparing. */
  template <typename TFinish>
  void
  Map(const TFinish & finish) const
  {
    auto       pair = m_Preparation.Make()->PreparePair(MakeCohort());
    const auto notes = pair->GetNotes();
    WithDimension(pair->GetImageDimension(), [&](auto dimension) {
      using ImageType = Image<float, dimension>;
      const auto filter = OptimalTransportMapFilter<ImageType>::New();
      filter->SetTemplateImage(pair->LoadImage<ImageType>(0));
      filter->SetTargetImage(pair->LoadImage<ImageType>(1));
      pair = nullptr; // The filter has copies.
      filter->SetOptions(m_Options);
      const auto start = std::chrono::steady_clock::now();
      Concerning(Text("from ", m_Template, " to ", m_Target), [&] { UpdateWithProgress(*filter, "Mapping"); });
      finish(*filter, notes, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    });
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
