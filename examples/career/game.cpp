/* Usage: career ADDONS [REPORTS]
 * A small game that uses libcantrip-hooks and nothing else of Cantrip. */
#include "career.hpp"

#include <array>
#include <vector>

namespace hooks = cantrip::hooks;
using career::AddActivity;
using career::LogoResolve;

namespace {

struct Calendar {
    const char *name;
    bool player, has_contract;
    std::vector<AddActivity> activities;
};

struct Team {
    const char *name, *logo;
};

constexpr std::array<Team, 2> TEAMS{{{"Aurora", "aurora.png"}, {"Basalt", "basalt.png"}}};

void add_activity(Calendar &calendar, uint8_t type, uint32_t day) {
    AddActivity activity{0, 0, day, type, calendar.player, calendar.has_contract};
    hooks::fire(activity, [&](AddActivity &a) { calendar.activities.push_back(a); });
}

void print(const Calendar &calendar) {
    const char *separator = ": ";
    std::printf("%s", calendar.name);
    for (const AddActivity &a : calendar.activities) {
        std::printf("%s%s on day %u", separator, a.type == AddActivity::race ? "race" : "contract",
                    a.day);
        separator = ", ";
    }
    std::printf("\n");
}

void define_points() {
    hooks::define<AddActivity>();

    ct_hot_def logos{};
    logos.moment = "session.load";
    logos.count = [](void *) { return static_cast<uint32_t>(TEAMS.size()); };
    logos.fill = [](void *, uint32_t key, void *payload) {
        static_cast<LogoResolve *>(payload)->team = TEAMS[key].name;
        static_cast<LogoResolve *>(payload)->result = TEAMS[key].logo;
    };
    hooks::define<LogoResolve>(logos);
}

void play(ct_hooks *points) {
    Calendar player{"player", true, false, {}}, rival{"rival", false, true, {}};
    add_activity(player, AddActivity::contract_event, 3);
    add_activity(player, AddActivity::race, 10);
    add_activity(rival, AddActivity::contract_event, 3);
    player.has_contract = true;
    add_activity(player, AddActivity::contract_event, 200);
    print(player);
    print(rival);

    ct_hooks_moment(points, "session.load", nullptr);
    for (uint32_t team = 0; team < TEAMS.size(); team++) {
        const LogoResolve *logo = hooks::read<LogoResolve>(team);
        std::printf("%s: %s\n", TEAMS[team].name, logo ? logo->result : TEAMS[team].logo);
    }
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 2) {
        std::fprintf(stderr, "usage: career ADDONS [REPORTS]\n");
        return 2;
    }
    ct_hooks_def def{};
    def.guard = true;
    def.report_folder = argv[2];
    def.logger.write = [](void *, const char *line) { std::puts(line); };
    ct_error error{};
    ct_hooks *points = ct_hooks_create(&def, &error);
    if (points) {
        hooks::attach(points);
        ct_hooks_claim_thread(points, "flow", nullptr);
        ct_hooks_claim_thread(points, "session", nullptr);
        define_points();
        if (ct_addons_load(points, argv[1], &error) == CT_OK) play(points);
        ct_hooks_destroy(points);
    }
    if (error.code != CT_OK) std::fprintf(stderr, "%s\n", error.message);
    return error.code != CT_OK;
}
