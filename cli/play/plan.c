#include "cli/play/plan.h"

#include "cli/play/puppet.h"

/* Less than this share of the fullest frame's ink counts as an empty frame. */
#define FAINTEST_SHARE 0.02f
#define LEAST_FLIGHT_SHARE 0.3f
/* Less than this is rounding in a trail that stands still. */
#define LEAST_TRAIL_INK 0.05f
/* An effect with more of its ink dark than this gets a pale stage. */
#define MOST_DARK_SHARE 0.8f

static float interest_of(const play_look *look, float fullest) {
    float share = fullest > 0 ? look->ink / fullest : 0;
    if (share >= FAINTEST_SHARE) return 0.2f + sqrtf(share);
    return look->acting || look->flying ? 0.25f : 0;
}

/* Gives each look its share of the sheet. A short flight is not crowded out by a long impact. */
static void share_out(const play_survey *survey, float *shares) {
    float fullest = 0, totals[2] = {0, 0};
    for (int i = 0; i < survey->look_count; i++) fullest = ct_max(fullest, survey->looks[i].ink);
    for (int i = 0; i < survey->look_count; i++) {
        shares[i] = interest_of(&survey->looks[i], fullest);
        totals[survey->looks[i].flying] += shares[i];
    }
    float total = totals[0] + totals[1];
    float flight = totals[1] > 0 ? ct_max(totals[1] / total, LEAST_FLIGHT_SHARE) : 0;
    for (int i = 0; i < survey->look_count; i++) {
        bool flying = survey->looks[i].flying;
        if (shares[i] > 0) shares[i] *= (flying ? flight : 1 - flight) / totals[flying];
        if (total == 0) shares[i] = 1.0f / (float)survey->look_count;
    }
}

/* Spreads the moments evenly over the shares, so that none is spent on an empty frame. */
static void pick_moments(play_plan *plan, const play_survey *survey) {
    float shares[PLAY_MOST_LOOKS], passed = 0;
    share_out(survey, shares);
    for (int i = 0; i < survey->look_count && plan->moment_count < PLAY_SHEET_CELLS; i++) {
        passed += shares[i];
        if (shares[i] > 0 && passed * PLAY_SHEET_CELLS >= (float)plan->moment_count + 0.5f) {
            plan->moments[plan->moment_count++] = survey->looks[i].frame;
        }
    }
}

static void find_ink(play_plan *plan, const play_survey *survey) {
    int first = 0, last = survey->look_count - 1;
    while (first < last && survey->looks[first].ink == 0) first++;
    while (last > first && survey->looks[last].ink == 0) last--;
    bool shows = last >= 0 && survey->ink > 0;
    plan->first_ink = shows ? survey->looks[first].frame : 1;
    plan->last_ink = shows ? survey->looks[last].frame : plan->frames;
}

static bool needs_motion(const play_subject *subject, const play_survey *survey) {
    return subject->kind == PLAY_EFFECT && subject->options->sample_count == 0 &&
           survey->trail_ink < LEAST_TRAIL_INK && play_effect_has(subject->effect, play_is_trail);
}

bool play_plan_make(play_plan *plan, play_subject *subject) {
    play_survey survey;
    subject->dry_run = true;
    bool done = play_survey_take(&survey, subject);
    if (done && needs_motion(subject, &survey)) {
        subject->swings = true;
        play_survey_free(&survey);
        done = play_survey_take(&survey, subject);
    }
    subject->dry_run = false;
    *plan = (play_plan){.frames = survey.frames, .drawn = survey.drawn};
    plan->is_blank = survey.ink == 0 && survey.world.count == 0;
    if (survey.dark_ink > MOST_DARK_SHARE * survey.ink) plan->daylight = 1;
    if (done && !play_frame_action(plan, subject, &survey)) {
        cli_fail_with("out of memory");
        done = false;
    }
    pick_moments(plan, &survey);
    find_ink(plan, &survey);
    play_survey_free(&survey);
    return done;
}
