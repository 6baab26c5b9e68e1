#include <stdlib.h>
#include <string.h>

#include "analysis/claims/claims_file.h"
#include "analysis/odds/layout/odds_table.h"
#include "gen/engine/text_model.h"
#include "gen/games.h"
#include "plots/plot.h"
#include "report/report.h"
#include "tests/support/support.h"

#define DIGGING "nethack-wish --wish 'wand of digging' "
#define MJOLLNIR "nethack-wish --wish Mjollnir --artifacts 5 "

/* What `exact` says beside its table. */
static const char *remarks(const char *arguments)
{
    return shell_expecting(0, "rollcheck exact %s --format tsv", arguments).err;
}

static void assert_no_warning(const char *arguments)
{
    const char *said = remarks(arguments);
    if (strncmp(said, "Exact odds", strlen("Exact odds")) != 0)
        fail_msg("%s: %s", arguments, said);
}

static void a_text_that_never_comes_gets_a_warning(void **state)
{
    (void)state;
    assert_contains(remarks(DIGGING "--where \"object = 'wand of digging'\""), "always 'digging'");
    assert_contains(remarks(DIGGING "--where \"beatitude IN ('cursed', 'blesed')\""),
                    "mean 'blessed'?");
    assert_contains(remarks(DIGGING "--by spe --given \"'holy' != beatitude\""),
                    "No beatitude is 'holy'");
    assert_contains(remarks(DIGGING "--where \"object LIKE 'wand%'\""), "No object matches");
    assert_contains(remarks(DIGGING "--where \"spe = 'four'\""), "holds numbers");
    assert_contains(remarks("dnd-character --where \"race = 'elf' AND class = 'Bard'\""),
                    "mean 'bard'?");
    assert_contains(remarks("crawl-name --where \"name = 'plog'\""), "mean 'Plog'?");
    assert_no_warning(DIGGING "--where \"spe = '4' OR spe = 99 OR object LIKE 'DIG%'\"");
    assert_no_warning("nethack-wish --wish 'blessed dagger' --where \"beatitude = 'blessed'\" "
                      "--sweep luck=-1,0,-2");
}

static void warnings_reach_plots_and_claims(void **state)
{
    (void)state;
    static const char meant[] = "do not chain";
    assert_contains(remarks(DIGGING "--where '4 < spe < 7'"), meant);
    assert_contains(
        shell_expecting(0, "rollcheck plot " DIGGING "--by spe --given '4 < spe < 7' -o p.svg").err,
        meant);
    assert_contains(
        shell_expecting(0, "rollcheck claims " DIGGING "--where '4 < spe < 7' --claimed 2/5").out,
        meant);
    assert_contains(
        shell_expecting(2, "rollcheck exact " DIGGING "--by spe --given 'spe = 4 || spe = 5'").err,
        "write AND or OR");
    assert_contains(
        shell_expecting(
            0, "rollcheck claims crawl-name --where \"name LIKE 'A*'\" --claimed 4%% -n 100")
            .out,
        "'A%'");
}

static void empty_outcomes_get_a_remark(void **state)
{
    (void)state;
    assert_contains(remarks(MJOLLNIR "--where \"beatitude != 'cursed'\""), "is empty count for");
    assert_contains(remarks(MJOLLNIR "--where 'NOT spe > 0'"), "is empty do not count");
    assert_contains(remarks(MJOLLNIR "--by spe --summary"), "is empty are left out");
    assert_contains(remarks("nethack-wish --wish item --rules 3.6 --by class"), "class is blank");
    assert_null(strstr(remarks(MJOLLNIR "--where \"beatitude != 'cursed' AND beatitude != ''\""),
                       "Outcomes whose"));
    assert_null(strstr(remarks(MJOLLNIR "--where 'spe != 0' --given \"result = 'granted'\""),
                       "Outcomes whose"));
}

static void rounded_odds_are_not_called_exact(void **state)
{
    (void)state;
    assert_null(strstr(remarks("nethack-dice --where 'sqrt(value) > 1.5'"), "Exact"));
    assert_no_warning("nethack-dice --where 'value * 0.1 = 0.3'");
    shell_expecting(
        0, "rollcheck plot nethack-dice --given 'ln(value) < 1' -o p.svg && ! grep Exact p.svg");
}

static void a_sweep_varies_each_thing_once(void **state)
{
    (void)state;
    assert_contains(
        shell_expecting(2, "rollcheck exact nethack-dice --sweep xl=1,30 --series xl=1,30").err,
        "both vary xl");
    shell_expecting(
        2, "rollcheck plot nethack-dice --where 'value > {A}' --sweep A=1,2 --series A=3 -o p.svg");
    assert_contains(remarks("nethack-dice --xl 5 --sweep xl=1,30"), "--xl 5 is not used");
}

static void a_sweep_too_long_to_keep_is_whole_or_absent(void **state)
{
    (void)state;
    static const char sweep[] = "rollcheck exact nethack-dice --roll 'rnd({N})' --given 'value > "
                                "1' --format tsv --sweep N=30000,30001,30002,";
    assert_string_equal(shell_expecting(0, "%s3 | cut -f1 | uniq -c | tr -s ' \\n' ' '", sweep).out,
                        " 1 N 29999 30000 30000 30001 30001 30002 2 3 ");
    assert_string_equal(shell_expecting(2, "%s1", sweep).out, "");
}

static void the_faces_of_many_dice_are_even(void **state)
{
    (void)state;
    assert_contains(
        shell_expecting(0, "rollcheck exact nethack-dice --roll 20d10 --rule die --format tsv").out,
        "\n10\t0.1\t1/10\t");
}

static bool has_length(void *context, const struct row *row)
{
    return (int)strlen(row->values[0].text) == *(int *)context;
}

static void the_likeliest_names_of_a_length_beat_every_one_drawn(void **state)
{
    (void)state;
    struct model *model = open_model("crawl-name");
    const struct text_model *texts = model->generator->text_model;
    struct text_reading reading = {0};
    for (int length = 5; length <= 11; length += 3) {
        struct likeliest_texts list = {.wanted = has_length, .context = &length};
        REQUIRE(texts->likeliest(model, &list) && list.count == LIKELIEST_TEXTS);
        assert_int_equal(strlen(list.texts[list.count - 1].text), length);
        REQUIRE(texts->read(model, list.texts[0].text, &reading));
        const double best = reading.probability;
        for (uint64_t seed = 0; seed < 20000; seed++) {
            struct row row;
            REQUIRE(model_draw(model, seed, &row, &(struct error){0}));
            if (!has_length(&length, &row))
                continue;
            REQUIRE(texts->read(model, row.values[0].text, &reading));
            assert_true(reading.probability < 1.0001 * best);
        }
    }
    free(reading.uses);
    model_close(model);
    assert_string_equal(
        shell_expecting(0, "rollcheck exact crawl-name --by name --given \"first = 'Q' AND words = "
                           "2\" --format tsv | grep -c '^Q[a-z]* [A-Z]'")
            .out,
        "40\n");
    assert_string_equal(
        shell_expecting(0,
                        "rollcheck exact crawl-name --by name --given plog --format tsv | cut -f1")
            .out,
        "name\nPlog\n");
}

static void every_job_can_be_cancelled(void **state)
{
    (void)state;
    struct progress progress = {.cancelled = true};
    struct output out = {.stream = tmpfile()};
    struct survey survey = {
        .generator = &nethack_dice, .question = {.by = "value"}, .progress = &progress};
    struct error errors[4] = {{0}};
    REQUIRE(out.stream && survey_set_sweeps(&survey, NULL, NULL, &errors[0]));
    assert_false(odds_table(&out, &survey, &(struct table_options){0}, &errors[0]));
    size_t unexpected;
    assert_false(claims_judge(&out, &(struct claims_request){.sampling.progress = &progress},
                              &unexpected, &errors[1]));
    const struct phrase picture = scratch_path("cancelled.svg");
    struct warnings warnings = {0};
    assert_false(plot_draw(
        &(struct plot_request){.path = picture.text, .survey = &survey, .progress = &progress},
        &warnings, &errors[2]));
    const struct phrase folder = scratch_path("cancelled");
    const struct report_request report = {
        .folder = folder.text, .size = 100000, .threads = 1, .progress = &progress};
    assert_false(report_write(&report, &(struct report_result){0}, &errors[3]));
    for (size_t at = 0; at < COUNT_OF(errors); at++)
        assert_int_equal(errors[at].kind, ERROR_CANCELLED);
    REQUIRE(output_finish(&out, &errors[0]));
    assert_int_equal(ftell(out.stream), 0);
    fclose(out.stream);
    survey_free(&survey);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_that_never_comes_gets_a_warning),
        cmocka_unit_test(warnings_reach_plots_and_claims),
        cmocka_unit_test(empty_outcomes_get_a_remark),
        cmocka_unit_test(rounded_odds_are_not_called_exact),
        cmocka_unit_test(a_sweep_varies_each_thing_once),
        cmocka_unit_test(a_sweep_too_long_to_keep_is_whole_or_absent),
        cmocka_unit_test(the_faces_of_many_dice_are_even),
        cmocka_unit_test(the_likeliest_names_of_a_length_beat_every_one_drawn),
        cmocka_unit_test(every_job_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
