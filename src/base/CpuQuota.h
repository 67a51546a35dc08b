#ifndef lot_base_CpuQuota_h
#define lot_base_CpuQuota_h

#include <filesystem>
#include <optional>

namespace itk::lot
{
/** How many processors' time Linux's control groups, of version 1 or 2, allow this process, rounded up. Nothing if they
 * set no limit. The root is the folder that holds proc and sys. */
std::optional<unsigned int>
ReadCpuQuota(const std::filesystem::path & root);
} // namespace itk::lot

#endif
