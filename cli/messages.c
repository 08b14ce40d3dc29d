#include "cli/cli.h"

#include <stdarg.h>
#include <string.h>

enum { LONGEST_MESSAGE = 2048 };

int cli_character_length(const char *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return 0;
    int length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    uint32_t code = bytes[0] & (0xFFU >> (length + 1));
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

void cli_print_text(FILE *stream, const char *text) {
    while (*text) {
        const unsigned char *bytes = (const unsigned char *)text;
        int length = cli_character_length(text);
        bool control = bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
        if (length == 0 || control) {
            fprintf(stream, "\\x%02X", bytes[0]);
            text++;
        } else {
            fwrite(text, 1, (size_t)length, stream);
            text += length;
        }
    }
}

bool cli_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    if (length < strlen(extension)) return false;
    for (path += length - strlen(extension); *path; path++, extension++) {
        int folded = *path >= 'A' && *path <= 'Z' ? *path - 'A' + 'a' : *path;
        if (folded != *extension) return false;
    }
    return true;
}

static struct {
    void (*hear)(void *user, const char *message);
    void *user;
} listener;

void cli_listen(void (*hear)(void *user, const char *message), void *user) {
    listener.hear = hear;
    listener.user = user;
}

CLI_PRINTF(2, 0) static void say(const char *prefix, const char *format, va_list arguments) {
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    if (listener.hear) listener.hear(listener.user, message);
    fputs(prefix, stderr);
    cli_print_text(stderr, message);
    fputc('\n', stderr);
}

static ct_error last_missing;

const char *cli_missing_name(void) {
    return last_missing.file;
}

int cli_fail(const ct_error *error) {
    if (error->code == CT_ERROR_NOT_FOUND && error->line == 0) last_missing = *error;
    if (!error->file[0]) return cli_fail_with("%s", error->message);
    if (listener.hear) listener.hear(listener.user, error->message);
    cli_print_text(stderr, error->message);
    fputc('\n', stderr);
    return CLI_BAD_INPUT;
}

int cli_fail_with(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("cantrip: ", format, arguments);
    va_end(arguments);
    return CLI_BAD_INPUT;
}

int cli_wrong_usage(const cli_context *cli, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("cantrip: ", format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try \"cantrip %s%s--help\".\n", cli->command ? cli->command->name : "",
            cli->command ? " " : "");
    return CLI_WRONG_USAGE;
}

void cli_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("warning: ", format, arguments);
    va_end(arguments);
}
