/* The store keeps a run's model. The toy language here is a list of field names, and gives each
 * field a d6 in which 1 is empty and 2 is the text "02". */
#include <stdlib.h>
#include <string.h>

#include "analysis/runs/stored_runs.h"
#include "gen/registry.h"
#include "tests/support/support.h"
#include "tests/support/toys.h"

enum { ROWS = 600 };

struct listed_toy {
    struct generator generator;
    struct field fields[MAX_FIELDS];
    struct phrase name, source, words;
};

static const struct language field_lists;
static bool loading_works = true;
static struct error error;

static bool draw_listed(const struct model *model, struct dice *dice, struct row *row,
                        struct error *unused)
{
    (void)unused;
    static const struct value faces[] = {{.text = ""},  {.text = "02"}, {.number = 3},
                                         {.number = 4}, {.number = 5},  {.number = 6}};
    for (size_t at = 0; at < model->generator->field_count; at++)
        row->values[at] = faces[dice_roll(dice, model->generator->rules, COUNT_OF(faces))];
    return true;
}

static struct generator *load(const char *name, const char *source, struct error *failure)
{
    if (!loading_works) {
        error_set_kind(failure, ERROR_MODEL, "it no longer loads");
        return NULL;
    }
    struct listed_toy *toy = calloc(1, sizeof *toy);
    REQUIRE(toy);
    toy->name = phrase_of("%s", name);
    toy->words = toy->source = phrase_of("%s", source);
    struct generator *generator = &toy->generator;
    *generator = toy_exploding;
    generator->name = toy->name.text;
    generator->source = toy->source.text;
    generator->language = &field_lists;
    generator->draw = draw_listed;
    generator->fields = toy->fields;
    generator->field_count = 0;
    for (char *word = strtok(toy->words.text, " "); word; word = strtok(NULL, " "))
        toy->fields[generator->field_count++] = (struct field){.name = word, .label = word};
    return generator;
}

static void unload(struct generator *generator)
{
    free(generator);
}

static const struct language field_lists = {.name = "field lists", .load = load, .unload = unload};

static struct store *open_store(const char *file)
{
    struct store *store = store_open(scratch_path(file).text, true, NULL, &error);
    REQUIRE(store);
    return store;
}

/* Leaves the run unfinished, and its generator gone. Returns the name of its view. */
static struct phrase add_run(struct store *store, const char *name, const char *source)
{
    struct generator *generator = load(name, source, &error);
    REQUIRE(generator);
    struct run run = {.model = model_open(generator, &(struct settings){{0}}, &error),
                      .fields = generator_all_fields(generator),
                      .size = ROWS};
    struct phrase view;
    if (!run.model || !store_add_run(store, &run, &error) ||
        !store_view_of_run(store, &run, &view, &error))
        give_up(error.message, __FILE__, __LINE__);
    run_free(&run);
    unload(generator);
    return view;
}

/* Finishes a run from what the store has, and reads back each of the six faces. */
static void resume_and_count(struct store *store, int64_t id, const char *source)
{
    struct run run;
    struct distribution table;
    const struct grouping first = grouping_of(FIELD_BIT(0));
    if (!store_find_run(store, id, &run, &error) || !stored_fill(store, &run, 1, NULL, &error) ||
        !stored_tables(store, &run, &first, 1, 1, &table, &error))
        give_up(error.message, __FILE__, __LINE__);
    assert_string_equal(run.model->generator->source, source);
    assert_int_equal(table.total, ROWS);
    assert_int_equal(distribution_size(&table), 6);
    distribution_free(&table);
    run_free(&run);
}

static void versions_of_a_file_share_a_view_and_keep_their_own_fields(void **state)
{
    (void)state;
    static const char *const versions[] = {"a b", "B c id run", "a b"};
    struct store *store = open_store("versions.db");
    for (size_t at = 0; at < COUNT_OF(versions); at++)
        assert_string_equal(add_run(store, at ? "../risk.toy" : "risk.toy", versions[at]).text,
                            "risk");
    store_close(store);
    store = open_store("versions.db");
    for (size_t at = 0; at < COUNT_OF(versions); at++)
        resume_and_count(store, (int64_t)at + 1, versions[at]);
    store_close(store);
    assert_string_equal(
        shell("sqlite3 versions.db 'SELECT run, count(*), max(a), max(b), max(c), max(id), "
              "max(_run) FROM risk GROUP BY run;"
              "SELECT DISTINCT quote(a) FROM risk WHERE run = 1 ORDER BY a'")
            .out,
        "1|600|02|02|||\n2|600||02|02|02|02\n3|600|02|02|||\nNULL\n3\n4\n5\n6\n'02'\n");
}

static void no_file_name_clashes(void **state)
{
    (void)state;
    static const char *const names[][2] = {{"my-model.toy", "my_model"},
                                           {"my model.toy", "my_model_2"},
                                           {"MY_MODEL.toy", "MY_MODEL_3"},
                                           {"crawl-name.toy", "crawl_name_2"},
                                           {"crawl-name", "crawl_name_3"},
                                           {"crawl_name_rows.toy", "crawl_name_rows_2"},
                                           {"runs.toy", "runs_2"},
                                           {"run_models.toy", "run_models_2"},
                                           {"sqlite_master.toy", "model_sqlite_master"},
                                           {"pragma_table_info.toy", "model_pragma_table_info"},
                                           {"rollcheck_batch.toy", "model_rollcheck_batch"},
                                           {"stored.toy", "stored"},
                                           {"select.toy", "select"},
                                           {"2d6.toy", "2d6"},
                                           {"d\xc3\xa9s.toy", "d\xc3\xa9s"},
                                           {"\xff.toy", "_"},
                                           {"it's \"100%s\";--.toy", "it_s__100_s____"},
                                           {".toy", "_toy"},
                                           {"toy-listed.toy", "toy_listed_2"}};
    struct store *store = open_store("names.db");
    for (size_t at = 0; at < COUNT_OF(names); at++) {
        assert_string_equal(add_run(store, names[at][0], "value").text, names[at][1]);
        resume_and_count(store, (int64_t)at + 1, "value");
        assert_string_equal(
            shell("sqlite3 names.db 'SELECT min(run), count(*) FROM \"%s\"'", names[at][1]).out,
            phrase_of("%zu|%d\n", at + 1, ROWS).text);
    }
    store_close(store);
    shell_expecting(
        0, "rollcheck sample crawl-name -n 3000 --db names.db && rollcheck analyze --db names.db");
    assert_string_equal(
        shell(
            "sqlite3 names.db 'SELECT count(*) FROM crawl_name; SELECT DISTINCT options FROM runs'")
            .out,
        "3000\n\n--rules 0.34\n");
}

static void runs_of_one_text_have_one_generator_that_outlasts_the_store(void **state)
{
    (void)state;
    static const char *const sources[] = {"a", "a", "b"};
    struct run runs[COUNT_OF(sources)];
    struct store *store = open_store("shared.db");
    for (size_t at = 0; at < COUNT_OF(runs); at++) {
        add_run(store, "m.toy", sources[at]);
        REQUIRE(store_find_run(store, (int64_t)at + 1, &runs[at], &error));
    }
    store_close(store);
    assert_ptr_equal(runs[0].model->generator, runs[1].model->generator);
    assert_string_equal(runs[2].model->generator->source, "b");
    for (size_t at = 0; at < COUNT_OF(runs); at++)
        run_free(&runs[at]);
}

static void a_run_whose_model_no_longer_loads_is_deleted_and_leaves_nothing(void **state)
{
    (void)state;
    struct store *store = open_store("gone.db");
    for (int64_t id = 1; id <= 2; id++) {
        add_run(store, "gone.toy", "a");
        resume_and_count(store, id, "a");
    }
    store_close(store);
    store = open_store("gone.db");
    struct run run;
    loading_works = false;
    assert_false(store_find_run(store, 1, &run, &error));
    assert_contains(error.message, "run 1: it no longer loads");
    assert_true(store_delete_run(store, 1, &error));
    loading_works = true;
    store_close(store);
    assert_string_equal(shell("sqlite3 gone.db 'SELECT min(run), count(*) FROM gone'").out,
                        "2|600\n");
    /* The program itself does not know this language. */
    assert_contains(shell_expecting(2, "rollcheck analyze --db gone.db").err, "field lists");
    shell_expecting(0, "rollcheck runs --db gone.db --delete 2");
    assert_string_equal(shell("sqlite3 gone.db \"SELECT name FROM sqlite_master WHERE name LIKE "
                              "'%%gone%%'; SELECT count(*) FROM run_models\"")
                            .out,
                        "0\n");
}

static void an_old_store_takes_a_model_and_is_not_rewritten_by_reading(void **state)
{
    (void)state;
#define OLD_ROWS                                                                                   \
    "sqlite3 old.db 'SELECT * FROM runs WHERE id < 7; SELECT * FROM crawl_name; SELECT * FROM "    \
    "nethack_dice; SELECT * FROM nethack_wish; SELECT * FROM dnd_character; PRAGMA user_version'"
    shell_expecting(0, "cp $PROJECT/tests/formats/store-1.db old.db && " OLD_ROWS
                       " >before && rollcheck runs --db old.db && rollcheck analyze --db old.db "
                       "--run 2 && cmp old.db $PROJECT/tests/formats/store-1.db");
    struct store *store = open_store("old.db");
    add_run(store, "nethack-dice.toy", "value");
    resume_and_count(store, 7, "value");
    store_close(store);
    shell_expecting(0, OLD_ROWS " | cmp - before");
}

int main(void)
{
    /* The registry learns the language from a generator that is written in it. */
    struct generator *listed = load("toy-listed", "value", &error);
    REQUIRE(listed && registry_add(listed, &error));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_of_a_file_share_a_view_and_keep_their_own_fields),
        cmocka_unit_test(no_file_name_clashes),
        cmocka_unit_test(runs_of_one_text_have_one_generator_that_outlasts_the_store),
        cmocka_unit_test(a_run_whose_model_no_longer_loads_is_deleted_and_leaves_nothing),
        cmocka_unit_test(an_old_store_takes_a_model_and_is_not_rewritten_by_reading),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unload(listed);
    return failures;
}
