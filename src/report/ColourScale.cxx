#include "report/ColourScale.h"

#include "statistics/Gram.h"

#include <algorithm>
#include <cmath>

namespace itk::lot
{
namespace
{
constexpr std::array RoundFactors{ 1.0, 2.0, 5.0, 10.0 };
/** A bar has at most this many steps on each side of zero. */
constexpr double       MostSteps = 5;
constexpr double       Slack = 1e-6;
constexpr std::uint8_t Opaque = 255;

/** A Ramp has the colours at its start, its middle and its end. */
using Ramp = std::array<Colour, 3>;
constexpr Ramp Greys{ { { 0, 0, 0 }, { 128, 128, 128 }, { 255, 255, 255 } } };
constexpr Ramp Hot{ { { 150, 0, 0 }, { 250, 60, 0 }, { 255, 230, 50 } } };
constexpr Ramp Cold{ { { 10, 20, 170 }, { 0, 110, 255 }, { 110, 240, 255 } } };
constexpr Ramp BlueToRed{ { { 20, 80, 190 }, { 250, 250, 250 }, { 200, 25, 30 } } };

Tint
MixRamp(const Ramp & ramp, double share)
{
  const std::size_t first = share < 0.5 ? 0 : 1;
  const double      part = 2 * share - static_cast<double>(first);
  const auto        mix = [&](std::size_t channel) {
    return static_cast<std::uint8_t>(std::lround((1 - part) * ramp[first][channel] + part * ramp[first + 1][channel]));
  };
  return { mix(0), mix(1), mix(2), Opaque };
}
} // namespace

double
RoundStepUp(double step)
{
  const double power = std::pow(10, std::floor(std::log10(step)));
  return power * *std::lower_bound(RoundFactors.begin(), RoundFactors.end() - 1, step / power);
}

double
RoundStepDown(double step)
{
  const double power = std::pow(10, std::floor(std::log10(step)));
  return power * *(std::upper_bound(RoundFactors.begin() + 1, RoundFactors.end(), step / power) - 1);
}

ColourScale::ColourScale(Kind kind, const std::vector<float> & values, double leastTop)
  : m_Kind(kind)
{
  constexpr double    spanned = 0.998;
  std::vector<double> sizes;
  for (const double value : values)
  {
    if (std::isfinite(value) && (kind == Kind::Grey ? value > 0 : value != 0))
    {
      sizes.push_back(std::abs(value));
      m_Least = std::min(m_Least, value);
      m_Most = std::max(m_Most, value);
    }
  }
  m_Top = std::max(sizes.empty() ? 1 : Quantile(sizes, spanned), leastTop);
  if (kind != Kind::Grey)
  {
    const double step = RoundStepUp(m_Top / MostSteps);
    m_Top = step * std::ceil(m_Top / step - Slack);
  }
}

Tint
ColourScale::operator()(double value) const
{
  constexpr double opaqueFrom = 0.4;
  const double     share = std::isnan(value) ? 0 : std::clamp(value / m_Top, -1.0, 1.0);
  if (m_Kind == Kind::Grey)
  {
    return MixRamp(Greys, std::max(share, 0.0));
  }
  if (m_Kind == Kind::Diverging)
  {
    return MixRamp(BlueToRed, (1 + share) / 2);
  }
  Tint tint = MixRamp(share < 0 ? Cold : Hot, std::abs(share));
  if (m_Kind == Kind::Fading)
  {
    tint[3] = static_cast<std::uint8_t>(Opaque * std::min(1.0, std::abs(share) / opaqueFrom));
  }
  return share == 0 ? Tint{} : tint;
}

double
ColourScale::DrawBeside(Svg & svg, const Box & pictures, const std::string & unit, const char * ink) const
{
  constexpr double gap = 14;
  constexpr double shortest = 150;
  constexpr double tallest = 260;
  const double     room = std::max({ pictures.height, shortest + 2 * gap, EstimateWidth(unit) });
  const double     length = std::min(room - 2 * gap, tallest);
  const Box        box{ pictures.width + gap, pictures.y + (room - length) / 2, BarWidth - gap, length };

  constexpr double thickness = 12;
  constexpr int    shades = 128;
  const double     step = RoundStepUp(m_Top / MostSteps);
  // The side of the lesser values stops at the tick that covers them.
  const auto reach = [&](double own, double other) {
    return m_Kind == Kind::Diverging || own >= other ? m_Top : std::min(m_Top, step * std::ceil(own / step));
  };
  const double low = m_Kind == Kind::Grey ? 0 : -reach(-m_Least, m_Most);
  const double high = reach(m_Most, -m_Least);

  std::vector<Tint> ramp(shades);
  for (int shade = 0; shade < shades; ++shade)
  {
    ramp[shade] = (*this)(high - (high - low) * (shade + 0.5) / shades);
  }
  const double right = box.x + thickness;
  const double bottom = box.y + box.height;
  svg.AddPixels({ box.x, box.y, thickness, box.height }, 1, ramp);
  svg.AddLine({ box.x, right, right, box.x, box.x }, { box.y, box.y, bottom, bottom, box.y }, "#888");

  double widest = 0;
  for (long index = std::lround(low / step); index <= std::lround(std::floor(high / step + Slack)); ++index)
  {
    const double tick = step * static_cast<double>(index);
    const double y = box.y + box.height * (high - tick) / (high - low);
    std::string  label = Rounded(tick);
    widest = std::max(widest, EstimateWidth(label));
    if (m_Kind != Kind::Grey && std::abs(tick) > m_Top - step / 2 &&
        (tick > 0 ? m_Most : -m_Least) > m_Top * (1 + Slack))
    {
      label.insert(0, tick > 0 ? "≥" : "≤");
    }
    svg.AddLine({ right, right + 3 }, { y, y }, ink);
    svg.AddText(right + 6, y + 4, label, "start", ink);
  }
  svg.AddText(std::min(right + widest + 30, box.x + box.width - 6), box.y + box.height / 2, unit, "middle", ink, true);
  return room;
}
} // namespace itk::lot
