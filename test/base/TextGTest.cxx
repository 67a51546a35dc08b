#include "Support.h"

#include "base/Error.h"

namespace itk::lot::test
{
namespace
{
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
