/* Finds the files that come with the program, from where the program itself is. */
#ifndef CLI_COMMON_INSTALLATION_H
#define CLI_COMMON_INSTALLATION_H

typedef enum { INSTALLED_EXAMPLES, INSTALLED_MANUAL, INSTALLED_SCHEMA } Installed;

/* An absolute path, or NULL if it is not there. */
char *installation_find(Installed part);

#endif
