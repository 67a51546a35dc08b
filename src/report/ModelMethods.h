#ifndef lot_report_ModelMethods_h
#define lot_report_ModelMethods_h

#include "itkTransport/StudyResults.h"
#include "report/Methods.h"

namespace itk::lot
{
struct Model;

/** Returns sentences for a paper on how the model was fitted. */
std::vector<std::string>
ListFitMethods(const Model & model);

/** Returns those on how it was evaluated. The model is the last fold's, unless it is frozen. */
std::vector<std::string>
ListEvaluationMethods(const Evaluation & evaluation, const Model & model, bool isFrozen);
} // namespace itk::lot

#endif
