/* Cells and lines that could mean two things: missing values, comments and repeated headers. */
#include "table/read/reader.h"
#include "tests/support/support.h"

#define MJOLLNIR "nethack-wish --wish Mjollnir --artifacts 4"

static void missing_words_are_empty(void **state)
{
    (void)state;
    static const char *const words[] = {"NA", "None", "NaN", "null"};
    shell_expecting(0, "rollcheck gen " MJOLLNIR
                       " -n 50 --format tsv > rows && grep -q vanished rows");
    for (size_t at = 0; at < COUNT_OF(words); at++)
        shell_expecting(0,
                        "awk -F'\\t' -v OFS='\\t' '{ $(NF + 1) = NR == 1 ? \"luck\" : \"\"; "
                        "for (i = 1; i <= NF; i++) if ($i == \"\") $i = \"%s\"; print }' rows | "
                        "rollcheck verify " MJOLLNIR " -",
                        words[at]);
}

static void a_missing_word_that_is_a_value_stays(void **state)
{
    (void)state;
    scratch_write("named.csv", "seed,wish,name\n1,dagger named None,None\n1,dagger,None\n");
    shell_expecting(0, "rollcheck verify nethack-wish named.csv");
    scratch_write("unnamed.csv", "seed,wish,name\n1,dagger named None,NA\n");
    shell_expecting(1, "rollcheck verify nethack-wish unnamed.csv");
    shell_expecting(3, "printf 'name\\nNone\\nBabe\\n' | rollcheck verify crawl-name -");
}

/* The first cells of the rows, then any warning. */
static const char *rows_of(const char *text, struct buffer *rows)
{
    static const char *const columns[] = {"claim", "where", "given"};
    static const struct table_shape shape = {columns, COUNT_OF(columns), "claim"};
    struct error error;
    struct reader reader;
    struct source *source = source_of_text(text, "text", &error);
    REQUIRE(source && reader_open(&reader, source, &shape, &error));
    buffer_clear(rows);
    enum row_result result;
    while ((result = reader_next(&reader, &error)) == ROW_READ)
        buffer_printf(rows, "<%s>", reader.cells[0]);
    if (result != ROWS_ENDED)
        buffer_add_text(rows, error.message);
    reader_explain_comments(&reader, rows);
    for (size_t at = 0; reader_unknown(&reader, at); at++)
        reader_explain_unknown(&reader, at, rows);
    reader_close(&reader);
    source_close(source);
    return buffer_text(rows);
}

static void rows_are_told_from_comments_and_headers(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"claim,where\n#1 myth,x\n#myth,x\n\"# of them\",x\n", "<#1 myth><#myth><# of them>"},
        {"claim\twhere\n#myth\tx\n#note\n# note\t\n", "<#myth>"},
        {"claim,where\n# a note, with a comma\n#so, this\n\"# a, b\",\n# 5\" tall, \"x\na,x\n",
         "<a>"},
        {"claim,where\n\"a\n\n# b\",x\n#2,\"x\ny\"\n\"#3\nz\",x\n", "<a  # b><#2><#3 z>"},
        {"claim,where\na,x\nCLAIM,Where\nb,x\nwhere,claim\nx,c\n", "<a><b><c>"},
    };
    struct buffer rows = {0};
    for (size_t at = 0; at < COUNT_OF(cases); at++)
        assert_string_equal(rows_of(cases[at][0], &rows), cases[at][1]);
    assert_contains(rows_of("claim,where\na,x\nclaim,given\nb,x\n", &rows),
                    "<a>text, line 3: this is a second header");
    assert_contains(rows_of("claim,where,givn\na,x,y\n", &rows), "<a>text: the column 'givn'");
    assert_contains(buffer_text(&rows), "mean 'given'?");
    assert_contains(rows_of("claim,where\n# of them,x\n", &rows), "text: line 2 looks like a row");
    buffer_free(&rows);
}

static void a_claim_that_starts_with_a_hash_is_judged(void **state)
{
    (void)state;
    scratch_write("hash.csv", "claim,generator,wish,where,claimed,expect\n"
                              "#1 myth,nethack-wish,+3 long sword,spe = 3,always,holds\n");
    assert_contains(shell_expecting(1, "rollcheck claims hash.csv").out, "#1 myth");
}

static void a_claims_file_may_come_from_r(void **state)
{
    (void)state;
    scratch_write("r.csv", "generator,wish,luck,roll,where,mean,given,claimed,expect\n"
                           "nethack-wish,+2 long sword,NA,NA,spe = 2,NA,NA,133/165,holds\n"
                           "nethack-dice,NA,NA,rnd(6),NA,value,NA,3.5,holds\n"
                           "# nethack-dice,NA,NA,rnd(6),NA,value,NA,4,holds\n");
    const struct ran ran = shell_expecting(0, "rollcheck claims r.csv");
    assert_contains(ran.out, "2 hold");
    assert_contains(ran.err, "line 4 looks like a row");
}

static void a_census_part_is_read_by_its_field_s_values(void **state)
{
    (void)state;
    static const char census[] = "rollcheck census " MJOLLNIR " --by beatitude --format csv";
    shell_expecting(0, "%s -n 500 > part && sed 's/^,/NA,/' part > r && ! cmp part r", census);
    shell_expecting(0, "%s --sum r | cmp - part", census);
    shell_expecting(2, "sed 's/^blessed/blesed/' part | %s --sum -", census);
}

static void joined_lists_lose_their_second_header(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"name\\nBabe\\nname\\nPlog\\n", "2 outputs"},
        {"NAME\\nBabe\\nNAME\\nPlog\\n", "2 outputs"},
        {"name\\nBabe\\nName\\nPlog\\n", "3 outputs"},
        {"name,notes\\nBabe,x\\nname,notes\\nPlog,y\\n", "2 outputs"},
        {"length\\n7\\nlength\\n8\\n", "2 outputs"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++)
        assert_contains(
            shell_expecting(3, "printf '%s' | rollcheck verify crawl-name -", cases[at][0]).out,
            cases[at][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(missing_words_are_empty),
        cmocka_unit_test(a_missing_word_that_is_a_value_stays),
        cmocka_unit_test(rows_are_told_from_comments_and_headers),
        cmocka_unit_test(a_claim_that_starts_with_a_hash_is_judged),
        cmocka_unit_test(a_claims_file_may_come_from_r),
        cmocka_unit_test(a_census_part_is_read_by_its_field_s_values),
        cmocka_unit_test(joined_lists_lose_their_second_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
