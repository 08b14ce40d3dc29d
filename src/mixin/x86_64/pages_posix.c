#define _GNU_SOURCE
#include "mixin/x86_64/pages.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LOWEST_ADDRESS = 0x10000, RESERVE_ATTEMPTS = 4 };

typedef struct maps_reader {
    int file;
    ssize_t at, size;
    char buffer[1024]; /* small, since the kernel formats only as much as is asked for */
} maps_reader;

static void open_maps(maps_reader *reader) {
    /* /proc/self/maps reads as empty once the main thread has exited. */
    *reader = (maps_reader){.file = open("/proc/thread-self/maps", O_RDONLY | O_CLOEXEC)};
    if (reader->file < 0) reader->file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
}

static void close_maps(const maps_reader *reader) {
    if (reader->file >= 0) close(reader->file);
}

/* 0 at the end. */
static char next_char(maps_reader *reader) {
    if (reader->at >= reader->size) {
        if (reader->file < 0) return '\0';
        reader->size = read(reader->file, reader->buffer, sizeof reader->buffer);
        reader->at = 0;
        if (reader->size <= 0) return '\0';
    }
    return reader->buffer[reader->at++];
}

static ct_address next_hex(maps_reader *reader) {
    ct_address value = 0;
    for (char c = next_char(reader); c >= '0'; c = next_char(reader)) {
        value = value * 16 + (ct_address)(c >= 'a' ? c - 'a' + 10 : c - '0');
    }
    return value;
}

static bool next_region(maps_reader *reader, ct_region *region) {
    region->span.begin = next_hex(reader);
    region->span.end = next_hex(reader);
    region->rights = next_char(reader) == 'r' ? CT_PAGE_READ : 0;
    region->rights |= next_char(reader) == 'w' ? CT_PAGE_WRITE : 0;
    region->rights |= next_char(reader) == 'x' ? CT_PAGE_EXECUTE : 0;
    char c = next_char(reader);
    while (c && c != '\n') c = next_char(reader);
    return c != '\0';
}

ct_region ct_region_at(ct_address address) {
    maps_reader reader;
    open_maps(&reader);
    ct_region found = {0}, region;
    while (next_region(&reader, &region)) {
        if (ct_span_holds(region.span, address)) {
            found = region;
            found.span.begin = address - address % CT_PAGE_SIZE;
        } else if (region.span.begin == found.span.end && region.rights == found.rights) {
            found.span.end = region.span.end;
        } else if (region.span.begin > address) {
            break;
        }
    }
    close_maps(&reader);
    return found;
}

bool ct_page_protect(ct_address page, int rights) {
    int protection = (rights & CT_PAGE_READ ? PROT_READ : 0) |
                     (rights & CT_PAGE_WRITE ? PROT_WRITE : 0) |
                     (rights & CT_PAGE_EXECUTE ? PROT_EXEC : 0);
    return mprotect(ct_memory_at(page), CT_PAGE_SIZE, protection) == 0;
}

/* Prefers room below the address, since the heap grows into the room above a program. */
static ct_address find_gap(ct_address address, size_t size, size_t reach) {
    maps_reader reader;
    open_maps(&reader);
    ct_address found = 0, gap = LOWEST_ADDRESS;
    for (ct_region region; next_region(&reader, &region); gap = region.span.end) {
        if (region.span.begin < gap + size) continue;
        if (region.span.begin <= address) {
            if (address - (region.span.begin - size) <= reach) found = region.span.begin - size;
            continue;
        }
        if (!found && gap + size - address <= reach) found = gap;
        break;
    }
    close_maps(&reader);
    return found;
}

ct_address ct_pages_reserve_near(ct_address address, size_t size, size_t reach) {
    /* Another thread may take the gap between the search and the mapping. */
    for (int attempt = 0; attempt < RESERVE_ATTEMPTS; attempt++) {
        ct_address gap = find_gap(address, size, reach);
        if (!gap) return 0;
        void *pages = mmap(ct_memory_at(gap), size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if ((ct_address)pages == gap) return gap;
        if ((intptr_t)pages != -1) munmap(pages, size);
    }
    return 0;
}
