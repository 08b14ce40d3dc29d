/* libFuzzer dictionaries, from the field tables. */
#ifndef CT_FUZZ_DICTIONARY_H
#define CT_FUZZ_DICTIONARY_H

/* Writes json.dict, effect2.dict, gfx.dict and sgc.dict into the folder. */
void fuzz_write_dictionaries(const char *folder);

#endif
