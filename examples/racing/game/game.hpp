/* A tiny racing game. It knows nothing of Cantrip, and exports nothing. */
#ifndef RACING_GAME_HPP
#define RACING_GAME_HPP

enum Activity { RACE, CONTRACT_TALKS };
constexpr int TEAM_COUNT = 3;

struct Calendar {
    int count;
    struct {
        Activity activity;
        int day;
    } entries[8];
};

class Season {
  public:
    virtual void process(int years);
    int year = 2025;
};

extern "C" {
void Game_AddActivity(Calendar *calendar, Activity activity, int day);
void Game_LoadSession(const char *track);
const char *Game_TeamLogo(unsigned team);
int Game_FuelLoad(int laps);
int Game_PrizeMoney(int position);
Season *Game_CurrentSeason();
void Game_Run();
}

#endif
