#include "cli/gallery/page.h"

#include <string.h>

static const char STYLE[] =
    "*{box-sizing:border-box}[hidden]{display:none!important}\n"
    "body{margin:0;background:#14161b;color:#e4e6eb;font:14px/1.4 system-ui,sans-serif}\n"
    "header{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;gap:12px;"
    "align-items:center;padding:12px 20px;background:#1c1f27}\n"
    "h1{margin:0;font-size:18px;overflow-wrap:anywhere}\n"
    "#search,select{padding:7px 10px;border:0;border-radius:5px;background:#2a2e38;color:inherit;"
    "font:inherit}#search{flex:1;min-width:160px}\n"
    "main{display:grid;grid-template-columns:repeat(auto-fill,minmax(240px,1fr));gap:16px;"
    "padding:20px}\n"
    "article{padding-bottom:10px;border-radius:8px;background:#1c1f27;overflow:hidden;"
    "overflow-wrap:anywhere;content-visibility:auto;contain-intrinsic-size:auto 260px}\n"
    "figure{margin:0;aspect-ratio:8/5;overflow:hidden;background:#0d0e12}\n"
    "img{display:block;width:100%;height:100%;object-fit:cover;"
    "object-position:0 calc(100% * var(--still) / max(var(--frames) - 1,1));"
    "animation:film var(--time) steps(var(--frames),jump-none) infinite}\n"
    "@keyframes film{from{object-position:0 0}to{object-position:0 100%}}\n"
    "@media(prefers-reduced-motion){article:not(:hover) img{animation:none}}\n"
    "article div{max-height:120px;overflow:auto;scrollbar-width:thin}html{color-scheme:dark}\n"
    "h2{margin:8px 12px 0;font-size:15px}p{margin:2px 12px;font-size:12px;color:#9aa1b0}\n"
    "output,b{color:#9aa1b0}p b{color:inherit}.fault{color:#ff9088}\n"
    "button{margin:4px 0 0 12px;padding:2px 8px;border:0;border-radius:9px;background:#2a3550;"
    "color:#b9d2ff;font:inherit;font-size:12px;cursor:pointer}"
    "button:before{content:'\\25B8\\A0'}\n";

static const char SCRIPT[] =
    "const fold = text => text.toLowerCase().replaceAll('\\\\', '/');\n"
    "const [search, kind, count] = document.querySelectorAll('#search, #kind, #count');\n"
    "const cards = [...document.querySelectorAll('article')].map(c => [c, fold(c.textContent)]);\n"
    "function filter() {\n"
    "  const words = fold(search.value).split(' ');\n"
    "  for (const [card, text] of cards) {\n"
    "    card.hidden = !card.matches(kind.value) || !words.every(word => text.includes(word));\n"
    "  }\n"
    "  count.value = cards.filter(([card]) => !card.hidden).length + ' of ' + cards.length;\n"
    "}\n"
    "search.value = new URLSearchParams(location.search).get('q') ?? '';\n"
    "search.oninput = kind.oninput = filter;\n"
    "filter();\n"
    "const player = new Audio();\n"
    "document.onclick = ({target}) => {\n"
    "  if (!target.dataset.sound) return;\n"
    "  player.src = target.dataset.sound;\n"
    "  player.play();\n"
    "};\n";

static void write_text(FILE *page, const char *text) {
    while (*text) {
        int length = cli_character_length(text);
        if (length == 0 || (unsigned char)*text < ' ') {
            fputs("&#xFFFD;", page);
        } else if (strchr("<>&\"'", *text)) {
            fprintf(page, "&#%d;", *text);
        } else {
            fwrite(text, 1, (size_t)length, page);
        }
        text += length > 0 ? length : 1;
    }
}

static const char *last_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

void gallery_begin_page(FILE *page, const char *title) {
    fputs(GALLERY_SIGNATURE "<meta name=viewport content=\"width=device-width\">\n<title>", page);
    write_text(page, title);
    fprintf(page, "</title>\n<style>\n%s</style>\n<header><h1>", STYLE);
    write_text(page, title);
    fputs("</h1>\n<input id=search type=search aria-label=Search autofocus"
          " placeholder=\"Search names, sounds and missing files\">\n"
          "<select id=kind aria-label=Kind><option value=*>Everything<option value=.skill>Skills"
          "<option value=.effect>Effects<option value=\":has(.fault)\">With faults</select>\n"
          "<output id=count></output></header>\n<main>\n",
          page);
}

void gallery_end_page(FILE *page) {
    fprintf(page, "</main>\n<script>\n%s</script>\n", SCRIPT);
}

void gallery_begin_card(FILE *page, ct_asset_kind kind, const char *path, const char *picture,
                        const gallery_thumbnail *thumbnail) {
    fprintf(page, "<article class=%s><figure>", ct_asset_kind_name(kind));
    if (thumbnail->frames > 0) {
        fprintf(page,
                "<img src=\"%s\" alt=\"\" loading=lazy width=%d"
                " style=\"--frames:%d;--still:%d;--time:%.0fms\">",
                picture, GALLERY_WIDTH, thumbnail->frames, thumbnail->fullest,
                thumbnail->length_ms);
    }
    char title[CLI_PATH_SIZE];
    snprintf(title, sizeof title, "%s", last_name(path));
    for (int i = 0; i < 2 && cli_has_extension(path, ".json") && strrchr(title, '.'); i++) {
        *strrchr(title, '.') = '\0';
    }
    fputs("</figure>\n<h2>", page);
    write_text(page, title);
    fputs("</h2>\n<div>", page);
    gallery_add_note(page, false, ct_asset_kind_name(kind), path);
    if (thumbnail->is_blank) gallery_add_note(page, false, "draws nothing", "");
}

void gallery_add_sound(FILE *page, const char *path, const char *sound) {
    fprintf(page, "<button data-sound=\"%s\" title=\"", sound);
    write_text(page, path);
    fputs("\">", page);
    write_text(page, last_name(path));
    fputs("</button>\n", page);
}

void gallery_add_note(FILE *page, bool is_fault, const char *label, const char *text) {
    fprintf(page, "<p%s><b>%s</b> ", is_fault ? " class=fault" : "", label);
    write_text(page, text);
    fputs("</p>\n", page);
}

void gallery_end_card(FILE *page) {
    fputs("</div></article>\n", page);
}
