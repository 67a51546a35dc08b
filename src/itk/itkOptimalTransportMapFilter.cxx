#include "itkOptimalTransportMapFilter.h"

#include "base/Error.h"
#include "base/Threads.h"
#include "grid/Pushforward.h"
#include "transport/Mapper.h"

namespace itk::lot
{
MapResult
RunMap(ProcessObject &      filter,
       Raster               templateImage,
       Raster               target,
       const MapOptions &   options,
       std::vector<float> & field)
{
  Validate(options);
  const Execution execution(filter);
  const Density   from = Concerning("the template", [&] { return ToDensity(std::move(templateImage)); });
  const Density   to = Concerning("the target", [&] { return ToDensity(std::move(target)); });
  execution.Report(0);
  TransportMap map = Mapper(from, options, execution).Map(to, execution.Stage(0.25, 1));
  execution.Report(1);
  field = std::move(map.field);
  return { map.summary, to.total / from.total, map.plan };
}

double
MeasureRoundTrip(Raster templateImage, Raster target, const Raster & field, const ProcessObject & filter)
{
  const Density to = ToDensity(std::move(target));
  return MassDifference(
    Pushforward(ToDensity(std::move(templateImage)), field.values.data(), 1, to.grid, Execution(CountThreads(filter))),
    to);
}
} // namespace itk::lot
