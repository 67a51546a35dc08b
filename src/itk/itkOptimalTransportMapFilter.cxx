#include "itkOptimalTransportMapFilter.h"

#include "base/Error.h"
#include "base/Threads.h"
#include "transport/Growth.h"
#include "transport/Mapper.h"

namespace itk::lot
{
MapResult
RunMap(ProcessObject &    filter,
       Raster             templateImage,
       Raster             target,
       const MapOptions & options,
       bool               usesTotals,
       MapImages &        images)
{
  Validate(options);
  const Execution execution(filter);
  const Density   from = Concerning("the template", [&] { return ToDensity(std::move(templateImage)); });
  const Density   to = Concerning("the target", [&] { return ToDensity(std::move(target)); });
  const double    ratio = usesTotals ? to.total / from.total : 1;
  execution.Report(0);
  TransportMap map = Mapper(from, options, execution).Map(to, execution.Stage(0.25, 1), ratio);
  execution.Report(1);
  map.growth.resize(from.mass.size(), static_cast<float>(ratio));
  images = { { from.grid, std::move(map.field) },
             { from.grid, std::move(map.growth) },
             ToImage({ to.grid, std::move(map.newMass), from.total }) };
  return { map.summary, to.total / from.total, map.plan };
}

double
MeasureRoundTrip(Raster templateImage, Raster target, const MapImages & images, const ProcessObject & filter)
{
  const Density to = ToDensity(std::move(target));
  Raster        pushed = PushWithGrowth(std::move(templateImage), images, 1, to.grid, Execution(CountThreads(filter)));
  return MassDifference(ToDensity(std::move(pushed)), to);
}
} // namespace itk::lot
