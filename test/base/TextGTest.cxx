#include "Support.h"

#include "base/Error.h"

namespace itk::lot::test
{
namespace
{
TEST(ParseNumber, ReadsBackEveryRealNumberThatIsWritten)
{
  using Limits = std::numeric_limits<double>;
  for (const double number : { 0.0, 0.1, -1.0 / 3, 1e22, Limits::max(), Limits::denorm_min(), -Limits::infinity() })
  {
    EXPECT_EQ(ParseNumber<double>(FormatNumber(number)), number);
  }
  EXPECT_EQ(ParseNumber<double>(".5"), 0.5);
  EXPECT_EQ(ParseNumber<double>("5."), 5);
  EXPECT_EQ(ParseNumber<double>("010"), 10);
  EXPECT_EQ(ParseNumber<double>("0E+999"), 0);
  EXPECT_EQ(ParseNumber<double>("Infinity"), Limits::infinity());
  EXPECT_TRUE(std::isnan(ParseNumber<double>("NaN").value()));
}

TEST(ParseNumber, RefusesAnythingButOneRealNumberInRange)
{
  for (const char * text : { "", "-", ".", "+1", " 1", "1 ", "1,5", "1e", "0x10", "1e999", "1e-999", "info", "--1" })
  {
    EXPECT_EQ(ParseNumber<double>(text), std::nullopt) << text;
  }
}

TEST(OptionNames, FollowTheCallersInterface)
{
  const auto advise = [] { return Text("--align centre, or --mask rather than --use-total."); };
  EXPECT_EQ(advise(), "the option align centre, or SetMask rather than the option use-total.");
  SetOptionSpelling([](const std::string & name) { return '<' + name + '>'; });
  EXPECT_EQ(advise(), "<align> centre, or <mask> rather than <use-total>.");
  SetOptionSpelling({});
}

TEST(OptionNames, LeaveOtherTextAlone)
{
  const std::string file = "scan --mask copy.nii";
  EXPECT_TRUE(FailsWith([&] { Concerning(file, [&] { Fail("see ", file, " or use --frames"); }); },
                        file + ": see " + file + " or use the option frames"));
  EXPECT_EQ(Text("<!--a--> var(--ink) -- --- a--b --"), "<!--a--> var(--ink) -- --- a--b --");
}
} // namespace
} // namespace itk::lot::test
