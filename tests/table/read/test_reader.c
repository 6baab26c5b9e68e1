/* The forms of a table that must all give the same result. */
#include "tests/support/support.h"

static const char *const forms[] = {
    "cat",
    "tr '\\t' ';'",
    "sed 's/\t/\",\"/g; s/^/\"/; s/$/\"/'",
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "{ printf '\\357\\273\\277'; cat; }",
    "iconv -t UTF-16",
    "iconv -t UTF-16BE",
    "gzip",
    "awk '{ print; print \"\"; print \"\\t\\t\"; print \"# a comment, with; marks\" }'",
    "{ echo 'My table, of wish results'; echo; cat; }",
    "sed '1s/[a-z_]*/ \\U& /g'",
    "awk -F'\\t' '{ for (i = NF; i > 1; i--) printf \"%s\\t\", $i; print $1 }'",
    "sed 's/^/notes\t/; s/$/\t\t/'",
    "sed 's/\t*$//'",
    "head -c -1",
    "sed '1s/_\\(.\\)/\\U\\1/g'",
    "iconv -t UTF-32",
    "{ echo '```tsv'; cat; echo '```'; }",
    "sed 's/ /\\xc2\\xa0/g'",
    "awk '{ print (NR > 1 ? NR : \"#\") \"\\t\" $0 }'",
    "python3 -c 'import csv, json, sys; [print(json.dumps(r)) for r in csv.DictReader(sys.stdin, "
    "delimiter=\"\\t\", quoting=3)]'",
};

static void assert_forms_agree(const char *file, const char *command)
{
    shell_expecting(0, "cp %s form && %s > due 2>/dev/null && test -s due", file, command);
    for (size_t at = 0; at < COUNT_OF(forms); at++)
        shell_expecting(0, "%s < %s > form && %s > got && cmp got due", forms[at], file, command);
}

static void a_claims_file_reads_the_same_in_every_form(void **state)
{
    (void)state;
    scratch_write("claims.tsv",
                  "claim\tgenerator\trules\twish\tluck\twhere\tclaimed\n"
                  "Caf\xc3\xa9 talk\tnethack-wish\t3.6\t+4 long sword\t\tspe = 4\t40,2 %\n"
                  "Unlucky\tnethack-wish\t\t+2 dagger\t-1\tspe IN (1, 2)\t1 in 10,000\n");
    assert_forms_agree("claims.tsv", "rollcheck claims form --format tsv");
    shell_expecting(0, "iconv -t CP1252 claims.tsv | rollcheck claims - --format tsv | cmp - due");
}

static void a_tables_file_reads_the_same_in_every_form(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck tables > tables.tsv");
    assert_forms_agree("tables.tsv", "rollcheck gen dnd-character --tables form -n 200");
}

/* Some forms add a column, of which verify makes a note. */
static void a_port_s_output_reads_the_same_in_every_form(void **state)
{
    (void)state;
    shell_expecting(0, "rollcheck vectors nethack-wish --wish '+2 dagger' -n 300 > seeded.tsv && "
                       "rollcheck gen nethack-wish --wish '+2 dagger' -n 1000 --format tsv | cut "
                       "-f5-8 > plain.tsv");
    assert_forms_agree("seeded.tsv",
                       "rollcheck verify nethack-wish form --format tsv | grep -v ^note");
    assert_forms_agree(
        "plain.tsv",
        "rollcheck verify nethack-wish --wish '+2 dagger' form --format tsv | grep -v ^note");
    shell_expecting(0, "sed 's/\t2\t/\t+2\t/; s/^1\t/1,0\t/' plain.tsv | rollcheck verify "
                       "nethack-wish --wish '+2 dagger' - --format tsv | cmp - due");
}

static void what_the_program_writes_it_can_read(void **state)
{
    (void)state;
    static const char *const formats[] = {"csv", "json", "markdown", "text"};
    for (size_t at = 0; at < COUNT_OF(formats); at++)
        shell_expecting(
            0, "rollcheck gen crawl-name -n 50 --draws --format %s | rollcheck verify crawl-name -",
            formats[at]);
    shell_expecting(0, "rollcheck vectors nethack-wish --wish '+2 dagger' --luck -1 -n 50 --format "
                       "csv | rollcheck verify nethack-wish -");
    shell_expecting(0, "rollcheck gen nethack-dice --seed 18446744073709551615 --format json | "
                       "rollcheck verify nethack-dice -");
}

static void a_bare_list_is_not_taken_for_a_header(void **state)
{
    (void)state;
    assert_contains(
        shell_expecting(3, "printf 'Plog\\nSeed\\nName\\nRules\\n' | rollcheck verify crawl-name -")
            .out,
        "4 outputs");
    assert_contains(
        shell_expecting(3,
                        "printf 'Some 2 titles\\nNAME\\nBabe\\n' | rollcheck verify crawl-name -")
            .out,
        "1 outputs");
    assert_contains(
        shell_expecting(3, "printf 'Plog\\n0\\n0\\n' | rollcheck verify crawl-name -").out,
        "2 outputs");
    assert_contains(
        shell_expecting(3, "printf '7\\n8\\n5\\n' | rollcheck verify crawl-name - --all").out,
        "length");
    assert_contains(
        shell_expecting(3, "printf 'monk\\nbard\\n' | rollcheck verify dnd-character - --all").out,
        "class");
}

static void junk_is_refused_with_its_file_and_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"printf 'name\\nBabe\\nBa\\001be\\n'", "junk, line 3: it holds the control byte 0x01"},
        {"printf '<html>\\n<p>404</p>\\n'", "junk, line 1: '<html>' is not a header"},
        {"printf 'seed,name\\n1,Babe\\nx,Babe\\n'",
         "junk, line 3: the seed must be a whole number"},
        {"printf 'seed,name\\n4294967296,Babe\\n'",
         "junk, line 2: the seed must be from 0 to 4294967295"},
        {"printf 'seed,name\\n1,Babe\\n#REF!,Babe\\n'",
         "junk, line 3: the seed must be a whole number"},
        {"printf 'seed,name\\n1,Babe,3\\n'", "junk, line 2: it has 3 cells"},
        {"printf 'seed,name\\n1\\n'", "junk, line 2: the row stops short"},
        {"printf 'seed,name\\n1,\"Babe\\n2,Babe\\n'", "junk, line 2: a quote opens"},
        {"printf 'name,seed,Name\\n'", "junk, line 1: two columns are named name"},
        {"printf 'seed,kind\\n1,scroll\\n'", "no column is a field"},
        {"printf 'name,kind\\nBabe,scrol\\n'",
         "junk, line 2: unknown kind 'scrol'; did you mean 'scroll'?"},
        {"printf 'name,count\\nBabe,1.000\\n'", "junk, line 2: count '1.000' is ambiguous"},
        {"printf 'name,count\\nBabe,-1\\n'", "junk, line 2: count must be from 0"},
        {"printf '{\"name\": \"Babe\"}\\n{\"name\": \\n'", "junk, line 2: the JSON is cut short"},
        {"head -c 2000000 /dev/zero | tr '\\0' a", "junk, line 1: the line is longer than 1 MiB"},
        {"rollcheck gen crawl-name -n 9000 --format tsv | gzip | head -c 30000",
         "gzip data is cut short"},
        {"printf 'name\\nBabe\\n' | iconv -t UTF-16LE | head -c -1",
         "line 2: its UTF-16 text is cut short"},
        {"printf 'n\\000\\n\\000\\000\\334a\\000'", "line 2: it is not valid UTF-16"},
        {"printf 'PK\\003\\004'", "save the sheet as CSV"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++)
        assert_contains(
            shell_expecting(2, "%s > junk; rollcheck verify crawl-name junk", cases[at][0]).err,
            cases[at][1]);
}

static void an_error_marks_its_line(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"name\nBabe\nBa\001be\n", "verify crawl-name", "\"line\":3"},
        {"seed,name\n1,Babe\n\nx,Babe\n", "verify crawl-name", "\"line\":4"},
        {"[{\"name\": \"Babe\"},\n{\"name\": None}]", "verify crawl-name", "\"line\":2"},
        {"# mine\nclaim,where\na,value\n", "claims", "\"line\":2"},
        {"where,claimed\nvalue = 1,2/3\nvaule,1\nvalue,x\n", "claims nethack-dice", "\"line\":3"},
        {"table,key,value\n\nrase,,elf\n", "gen dnd-character --tables", "\"line\":3"},
    };
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        scratch_write("bad", cases[at][0]);
        assert_contains(shell_expecting(2, "rollcheck %s bad --format answer", cases[at][1]).out,
                        cases[at][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_claims_file_reads_the_same_in_every_form),
        cmocka_unit_test(a_tables_file_reads_the_same_in_every_form),
        cmocka_unit_test(a_port_s_output_reads_the_same_in_every_form),
        cmocka_unit_test(what_the_program_writes_it_can_read),
        cmocka_unit_test(a_bare_list_is_not_taken_for_a_header),
        cmocka_unit_test(junk_is_refused_with_its_file_and_line),
        cmocka_unit_test(an_error_marks_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
