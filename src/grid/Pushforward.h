#ifndef lot_grid_Pushforward_h
#define lot_grid_Pushforward_h

#include "base/Execution.h"
#include "grid/Density.h"
#include "grid/Geometry.h"

/** These move cells rather than points, so an expanding map leaves no holes. They conserve mass: what would leave
 * the destination grid stays in its border voxels. */
namespace itk::lot
{
/** (id + time * field) # density. The field is on the density's grid, and is read only where there is mass. */
Density
Pushforward(const Density &   density,
            const float *     field,
            double            time,
            const Grid &      destination,
            const Execution & execution);

/** Each voxel takes the label that brings it the most volume. Zero is the background, and fills whatever is left. */
std::vector<double>
PushLabels(const Grid &                grid,
           const std::vector<double> & labels,
           const float *               field,
           double                      time,
           const Grid &                destination,
           const Execution &           execution);

/** The density within a voxel. A slope blurs less, and a flat profile is linear in the masses. */
enum class Profile : std::uint8_t
{
  Sloped,
  Flat
};

/** The same mass on another grid, optionally moved by a map of physical space. */
Density
Regrid(const Density &   density,
       const Grid &      destination,
       const Execution & execution,
       const Affine &    motion = {},
       Profile           profile = Profile::Sloped);

/** As Regrid, but mass that leaves the grid is dropped. */
Density
RegridInside(const Density &   density,
             const Grid &      grid,
             const Affine &    motion,
             const Execution & execution,
             Profile           profile = Profile::Sloped);
} // namespace itk::lot

#endif
