#ifndef lot_test_Pipeline_h
#define lot_test_Pipeline_h

#include "Support.h"

#include "itkProcessObject.h"
#include "itkTransportCohort.h"

#include <algorithm>
#include <thread>

namespace itk::lot::test
{
inline TransportCohort::Pointer
ToItkCohort(const Cohort & scans)
{
  auto cohort = TransportCohort::New();
  for (const Scan & scan : scans)
  {
    cohort->AddImage(ToItkImage<Image<float, 2>>(scan.image->Load({})), scan.label, scan.subject);
  }
  return cohort;
}

/** Checks what ITK expects of any filter. `modify` changes a parameter or an input. */
inline void
ExpectGoodCitizen(ProcessObject & filter, const std::function<void()> & modify, const std::string & printed)
{
  int                runs = 0;
  bool               abort = false;
  std::vector<float> progress;
  const auto         caller = std::this_thread::get_id();
  filter.AddObserver(StartEvent(), [&](const EventObject &) { ++runs; });
  filter.AddObserver(ProgressEvent(), [&](const EventObject &) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    progress.push_back(filter.GetProgress());
    filter.SetAbortGenerateData(abort);
  });

  filter.Update();
  ASSERT_GE(progress.size(), 2U);
  EXPECT_TRUE(std::ranges::is_sorted(progress));
  EXPECT_EQ(progress.back(), 1);
  filter.Update();
  EXPECT_EQ(runs, 1);

  modify();
  abort = true;
  EXPECT_THROW(filter.Update(), ProcessAborted);
  abort = false;
  runs = 0;
  filter.Update();
  EXPECT_EQ(runs, 1);
  filter.RemoveAllObservers();

  std::ostringstream state;
  filter.Print(state);
  EXPECT_NE(state.str().find(printed), std::string::npos) << state.str();
}
} // namespace itk::lot::test

#endif
