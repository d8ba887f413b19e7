/* The files that assets.cmake builds into the program. */
#ifndef ANALYSIS_REPORT_ASSETS_H
#define ANALYSIS_REPORT_ASSETS_H

typedef struct {
    const char *name; /* A path within page/, or debian/FILE for the libraries. */
    const char *text;
} Asset;

/* Ends with a NULL name. */
extern const Asset assets[];

#endif
