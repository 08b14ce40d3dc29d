/* What a mistyped word was meant to be. */

#include "cli/media.h"
#include <string.h>

enum { LONGEST = 64 };

/* In edits of one byte, where swapping two neighbours is one. */
static int distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST + 1][LONGEST + 1] = {0};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = cost[i - 1][j - 1] + (cli_fold(a[i - 1]) != cli_fold(b[j - 1]));
                if (cost[i - 1][j] < best) best = cost[i - 1][j] + 1;
                if (cost[i][j - 1] < best) best = cost[i][j - 1] + 1;
            }
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            cost[i][j] = swapped && cost[i - 2][j - 2] < best ? cost[i - 2][j - 2] + 1 : best;
        }
    }
    return cost[a_length][b_length];
}

/* Compares `part`, and would suggest `whole`. */
static void offer(cli_suggestion *hint, const char *part, size_t length, const char *whole) {
    size_t wanted = strcspn(hint->wanted, "=");
    if (wanted > LONGEST || length > LONGEST || strcmp(hint->wanted, whole) == 0) return;
    int edits = distance(hint->wanted, (int)wanted, part, (int)length);
    if (edits > 1 + (int)wanted / 6 || (hint->text[0] && edits >= hint->edits)) return;
    hint->edits = edits;
    snprintf(hint->text, sizeof hint->text, "; did you mean \"%s\"?", whole);
}

void cli_suggest(cli_suggestion *hint, const char *candidate) {
    offer(hint, candidate, strlen(candidate), candidate);
}

static void offer_file(void *user, const char *name) {
    cli_suggestion *hint = user;
    const char *last = strrchr(name, '/');
    last = last ? last + 1 : name;
    ct_asset_kind kind;
    if (!ct_asset_kind_of_name(name, &kind)) return;
    char word[LONGEST + 2];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(last, "."), last);
    if (strchr(hint->wanted, '.')) {
        offer(hint, last, strlen(last), name);
    } else if (!cli_is_media(kind)) {
        offer(hint, word, strlen(word),
              kind == CT_ASSET_SKILL && cli_has_extension(name, ".json") ? word : name);
    }
}

static bool names_a_file(ct_assets *assets, const char *name) {
    ct_file file = {0};
    ct_result result = ct_assets_open_file(assets, name, &file, NULL);
    ct_assets_close_file(assets, &file);
    return result != CT_ERROR_NOT_FOUND;
}

void cli_suggest_file(cli_suggestion *hint, ct_assets *assets) {
    static const char *const folders[] = {CT_FOLDER_EFFECTS, CT_FOLDER_MODELS, "scenes"};
    /* Then what is missing is something that the file names, or a file of another kind. */
    if (names_a_file(assets, hint->wanted)) return;
    char own[CLI_PATH_SIZE];
    const char *slash = strrchr(hint->wanted, '/');
    snprintf(own, sizeof own, "%.*s", slash ? (int)(slash - hint->wanted) : 0, hint->wanted);
    if (slash) hint->wanted = slash + 1;
    if (own[0] && !strchr("/.", own[strlen(own) - 1]))
        ct_assets_list(assets, own, offer_file, hint, NULL);
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        ct_assets_list(assets, folders[i], offer_file, hint, NULL);
}
