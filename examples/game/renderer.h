/* The game's own renderer, which knows nothing of effects: a floor and untextured meshes. */
#ifndef GAME_RENDERER_H
#define GAME_RENDERER_H

#include <cantrip/mesh.h>
#include <cantrip/world.h>

bool renderer_start(void);
void renderer_draw(const ct_view *view, ct_meshes meshes);

#endif
