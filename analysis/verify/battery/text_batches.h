/* Reads a port's texts back to their draws on all cores. Batches are cut and added up in the same
 * way on any number of threads, so the sums are the same to the last bit. */
#ifndef ANALYSIS_VERIFY_BATTERY_TEXT_BATCHES_H
#define ANALYSIS_VERIFY_BATTERY_TEXT_BATCHES_H

#include "analysis/verify/battery/checker.h"
#include "analysis/verify/port/held_rows.h"

/* Gives the checker all the rows. Its baseline must have a text field. */
bool text_batches_check(struct checker *checker, const struct held_rows *held, size_t threads,
                        struct error *error);

#endif
