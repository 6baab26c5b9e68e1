/* The formats that answers are written in. */
#ifndef TABLE_FORMAT_H
#define TABLE_FORMAT_H

enum format {
    FORMAT_TEXT,
    FORMAT_TSV,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_WIKI,
    FORMAT_ANSWER, /* the whole answer as one JSON object */
    FORMAT_PAGE,   /* the same for the web page, with the tables that people get */
    FORMAT_KEPT,   /* the table of FORMAT_JSON, kept in memory and not written */
};

#endif
