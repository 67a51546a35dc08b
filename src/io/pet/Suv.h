#ifndef lot_io_pet_Suv_h
#define lot_io_pet_Suv_h

#include <optional>
#include <string>

namespace itk::lot
{
/** The unit of SUV by body weight, as DICOM spells it. */
constexpr const char * SuvUnit = "GML";

/** A number, with the field that it came from or was sought in. */
struct Reading
{
  std::string           name;
  std::optional<double> value;

  /** Throws if it is missing. */
  double
  Require() const;
};

/** Gives the body weight in grams over the dose in Bq, from kilograms and Bq. Throws unless each is plausible, alone
 * and beside the other. */
double
DivideWeightByDose(const Reading & weight, const Reading & dose);

/** In seconds, from a name such as F18, 18F or ^18^Fluorine. */
std::optional<double>
LookUpHalfLife(const std::string & nuclide);

/** Throws unless it is plausible, and agrees with the nuclide if that is known. */
double
CheckHalfLife(const Reading & halfLife, const std::string & nuclide);

/** Throws if the seconds from the injection to the named time are well below zero, or leave too little activity. */
void
CheckUptakeTime(double                seconds,
                const std::string &   injection,
                const std::string &   time,
                std::optional<double> halfLife);

/** Whether enough activity is left to scan. */
bool
IsWithinUsefulLife(double seconds, double halfLife);

/** The seconds into a frame at which a decaying activity equals its mean over the frame. */
double
FindMeanActivityTime(double duration, double halfLife);

/** The Bq in a unit such as MBq or mCi. */
std::optional<double>
ParseActivityUnit(const std::string & unit);

/** The Bq/ml in a unit such as kBq/cc or BQML. */
std::optional<double>
ParseConcentrationUnit(const std::string & unit);

/** Throws if the kind of SUV, such as LBM or g/ml{SUVlbm}, is given and is not that by body weight. */
void
RequireBodyWeightSuv(const std::string & name, const std::string & kind);
} // namespace itk::lot

#endif
