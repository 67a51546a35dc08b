#ifndef lot_io_tables_Cursor_h
#define lot_io_tables_Cursor_h

#include <algorithm>
#include <string_view>

namespace itk::lot
{
/** A place in a text that is read from left to right. The text must outlive it. */
class Cursor
{
public:
  explicit Cursor(std::string_view text)
    : m_Rest(text)
  {}

  std::string_view
  GetRest() const
  {
    return m_Rest;
  }

  bool
  IsAtEnd() const
  {
    return m_Rest.empty();
  }

  /** Passes the word if it comes next, and returns whether it did. */
  bool
  Skip(std::string_view word)
  {
    const bool isNext = m_Rest.starts_with(word);
    Take(isNext ? word.size() : 0);
    return isNext;
  }

  bool
  SkipOneOf(std::initializer_list<std::string_view> words)
  {
    return std::ranges::any_of(words, [this](std::string_view word) { return Skip(word); });
  }

  std::string_view
  TakeWhile(std::string_view bytes)
  {
    return Take(m_Rest.find_first_not_of(bytes));
  }

  std::string_view
  TakeUntil(std::string_view bytes)
  {
    return Take(m_Rest.find_first_of(bytes));
  }

private:
  std::string_view
  Take(std::size_t count)
  {
    const std::string_view taken = m_Rest.substr(0, count);
    m_Rest.remove_prefix(taken.size());
    return taken;
  }

  std::string_view m_Rest;
};
} // namespace itk::lot

#endif
