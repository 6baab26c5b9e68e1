/* Tells a value that never comes with these options, such as "blessed" with bad Luck, from a
 * mistyped one. Not every generator lists its values, so they are looked for with other options
 * too. */
#ifndef ANALYSIS_CLAIMS_KNOWN_VALUES_H
#define ANALYSIS_CLAIMS_KNOWN_VALUES_H

#include "analysis/claims/trial.h"

/* Adds to a one-column table the values that question->of takes without question->given, and with
 * the default options of each rule set. Those whose exact odds are out of reach are passed over. */
bool known_values_add(const struct model *model, const struct question *question,
                      const struct progress *progress, struct distribution *values,
                      struct error *error);

/* For a judged trial: refuses a text that is a slip for a known one. Any other unknown text puts
 * the verdict in doubt, unless the claim holds. */
named_text_sink known_values_check;

#endif
