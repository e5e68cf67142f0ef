// A quick look into JSON text that another library parses.
#pragma once

// The next string after `*text` that is the value of `key`, at any depth, or NULL. Moves `*text`
// past it. Free it with g_free.
char *json_find_string(const char **text, const char *key);
