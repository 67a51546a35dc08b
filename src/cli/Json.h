#ifndef lot_cli_Json_h
#define lot_cli_Json_h

#include <nlohmann/json.hpp>

namespace itk::lot::cli
{
using Json = nlohmann::ordered_json;

/** A path that is not UTF-8 must not stop the result from being written. */
inline std::string
ToString(const Json & json, int indent)
{
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}
} // namespace itk::lot::cli

#endif
