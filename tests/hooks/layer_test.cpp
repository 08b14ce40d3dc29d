/* hooks.hpp as a host uses it. The career example and the faulty fixture use it as addons. */
#include "cantrip/hooks.hpp"

#include <memory>
#include <stdexcept>
#include <string>

extern "C" {
#include "hooks/support/harness.h"
}

namespace hooks = cantrip::hooks;

namespace {

struct Damage {
    static constexpr const char *point = "test.damage";
    static constexpr const char *thread = CT_ANY_THREAD;
    static constexpr const char *about = "Someone is hurt.";
    static constexpr uint32_t version = 1;
    static const ct_payload_field fields[2];
    uint32_t size, payload_version;
    int amount, result;
};

const ct_payload_field Damage::fields[] = {CT_PAYLOAD_FIELD(Damage, int, amount, ""),
                                           CT_PAYLOAD_FIELD(Damage, int, result, "")};

struct NewerDamage {
    static constexpr const char *point = Damage::point;
    static constexpr uint32_t version = 2;
    uint32_t size, payload_version;
    int amount, result, element;
};

ct_hooks *start() {
    ct_hooks *made = make_hooks({});
    hooks::attach(made);
    return made;
}

int hurt(int amount) {
    Damage damage{0, 0, amount, -1};
    hooks::fire(damage, [](Damage &d) { d.result = 100 - d.amount; });
    return damage.result;
}

TEST(lambdas_run_by_phase_and_priority_round_the_programs_own_code) {
    ct_hooks *made = start();
    std::string story;
    hooks::after<Damage>([&](const Damage &, const hooks::Outcome &outcome) {
        story += outcome.replaced ? outcome.replaced_by : "own";
        story += std::to_string(*static_cast<const int *>(outcome.result)) + " ";
    });
    hooks::before<Damage>([](Damage &d) { d.amount *= 2; });
    hooks::before<Damage>(hooks::Priority{10}, [](Damage &d) { d.amount += 1; });
    hooks::replace<Damage>([](Damage &d) { return d.amount > 50; });
    assert_false(hooks::live<Damage>());
    assert_int_equal(hurt(4), 96);

    hooks::define<Damage>();
    assert_true(hooks::live<Damage>());
    assert_int_equal(hurt(4), 90);
    assert_int_equal(hurt(40), -1);
    assert_string_equal(story.c_str(), "own90 host-1 ");
    assert_null(hooks::define<Damage>());
    assert_contains(logged, "[host] test.damage is already defined");

    const ct_hooks_listing *listing = ct_hooks_list(made);
    assert_string_equal(listing->points[0].thread, "any");
    assert_string_equal(listing->points[0].about, Damage::about);
    ct_hooks_listing_free(listing);
    ct_hooks_destroy(made);
}

TEST(a_closure_is_destroyed_when_it_is_unsubscribed_or_refused) {
    ct_hooks *made = start();
    hooks::define<Damage>();
    auto shared = std::make_shared<int>();
    hooks::Subscription subscription = hooks::before<Damage>([shared](Damage &) {});
    assert_int_equal(hooks::before<NewerDamage>([shared](NewerDamage &) {}).id, 0);
    assert_int_equal(shared.use_count(), 2);
    hooks::unsubscribe(subscription);
    assert_int_equal(shared.use_count(), 1);
    ct_hooks_destroy(made);
}

TEST(a_newer_handler_can_say_that_it_copes_with_an_older_payload) {
    ct_hooks *made = start();
    hooks::define<Damage>();
    auto careful = [](NewerDamage &d) {
        d.amount = CT_PAYLOAD_HAS(&d, NewerDamage, element) ? 0 : 7;
    };
    hooks::before<NewerDamage>({}, careful, hooks::Since{1});
    assert_int_equal(hurt(1), 93);
    ct_hooks_destroy(made);
}

TEST(an_exception_from_the_programs_own_code_passes_and_leaves_the_point_working) {
    ct_hooks *made = start();
    hooks::define<Damage>();
    hooks::before<Damage>([](Damage &d) { d.amount++; });
    Damage damage{};
    try {
        hooks::fire(damage, [](Damage &) { throw std::runtime_error("mine"); });
    } catch (const std::runtime_error &) {
        damage.result = 1;
    }
    assert_int_equal(damage.result, 1);
    assert_int_equal(hurt(1), 98);
    assert_string_equal(logged, "");
    ct_hooks_destroy(made);
}

} // namespace

RUN_TESTS(
    cmocka_unit_test(lambdas_run_by_phase_and_priority_round_the_programs_own_code),
    cmocka_unit_test(a_closure_is_destroyed_when_it_is_unsubscribed_or_refused),
    cmocka_unit_test(a_newer_handler_can_say_that_it_copes_with_an_older_payload),
    cmocka_unit_test(an_exception_from_the_programs_own_code_passes_and_leaves_the_point_working))
