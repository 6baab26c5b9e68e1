/* Is this port faithful, and if not, which rule is wrong? */
#ifndef ANALYSIS_VERIFY_VERIFICATION_H
#define ANALYSIS_VERIFY_VERIFICATION_H

#include "analysis/findings/findings.h"
#include "analysis/verify/port/port_request.h"

/* Adds the findings, worst first; findings_output.h writes them. Input that cannot be read and a
 * program that crashes or hangs are errors, and never findings. */
bool verify_port(const struct port_request *request, struct findings *findings,
                 struct error *error);

#endif
