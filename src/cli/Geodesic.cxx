#include "cli/Command.h"

#include "cli/PairArguments.h"
#include "io/images/ImageFile.h"
#include "io/tables/CsvWriter.h"

#include "itkPushforwardImageFilter.h"

namespace itk::lot::cli
{
namespace
{
class GeodesicCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    m_Pair.Declare(arguments);
    arguments.Require("-o,--output", m_Output, "The folder to write, new or empty");
    arguments.Allow({ NumberOption("steps", "How many images, counting both ends", m_Steps, 2U, 10000U) });
  }

  void
  Run() override
  {
    CheckOutputFolder(m_Output);
    m_Pair.Map([&](auto & map, const Notes & notes, double) {
      PrintNotes(notes);
      WriteFolderWhole(m_Output, [&](const Path & folder) { Write(map, folder); });
    });
    std::cout << "Wrote " << m_Steps << " images and cohort.csv to " << m_Output << std::endl;
  }

private:
  template <typename TMap>
  void
  Write(TMap & map, const Path & folder) const
  {
    const auto push = PushforwardImageFilter<typename TMap::ImageType>::New();
    push->SetInput(map.GetTemplateImage());
    push->SetDisplacementField(map.GetOutput());
    CsvWriter table({ "path", "time", "synthetic" });
    for (unsigned int step = 0; step < m_Steps; ++step)
    {
      push->SetTime(step / (m_Steps - 1.0));
      push->Update();
      // The total goes from one end to the other too.
      Raster     image = ToRaster(*push->GetOutput());
      const auto scale = static_cast<float>(std::pow(map.GetTotalRatio(), push->GetTime()));
      std::transform(
        image.values.begin(), image.values.end(), image.values.begin(), [scale](float value) { return scale * value; });
      const std::string name = "step-" + Numbered(step, m_Steps) + DefaultEnding(image.grid);
      WriteImage(image, folder / name);
      table.Add(name).Add(push->GetTime()).Add("yes").EndRow();
    }
    WriteText(folder / "cohort.csv", table.GetText());
  }

  PairArguments m_Pair;
  std::string   m_Output;
  unsigned int  m_Steps{ 5 };
};
} // namespace

std::unique_ptr<Command>
MakeGeodesicCommand()
{
  return std::make_unique<GeodesicCommand>();
}
} // namespace itk::lot::cli
