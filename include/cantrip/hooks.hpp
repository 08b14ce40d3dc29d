/* Hook points in C++17, for addons and for hosts. Header only.
 *
 *     struct Damage {
 *         static constexpr const char *point = "game.damage";
 *         static constexpr uint32_t version = 1;
 *         uint32_t size, payload_version;
 *         int amount;
 *     };
 *
 *     CT_ON_LOAD {
 *         cantrip::hooks::before<Damage>([](Damage &d) { d.amount /= 2; });
 *     }
 *     CT_ADDON()
 *
 * A payload may also have the constants `thread`, `about`, `oldest_version` and an array `fields`,
 * as in ct_point_def. A host calls cantrip::hooks::attach(hooks) once, in place of the macros.
 * No exception leaves a handler: it counts as a fault.
 */
#ifndef CANTRIP_HOOKS_HPP
#define CANTRIP_HOOKS_HPP

#include "cantrip/addon.h"

#include <atomic>
#include <cstdio>
#include <exception>
#include <iterator>
#include <new>
#include <type_traits>
#include <utility>

/* Each library keeps its own copy of the variables below, however it is compiled. */
#if defined(__GNUC__) && !defined(_WIN32)
#define CT_LOCAL __attribute__((visibility("hidden")))
#else
#define CT_LOCAL
#endif

namespace cantrip {
namespace hooks {

/* Higher runs first; the default is 0. */
struct Priority {
    int value;
};

/* For a handler that copes with payloads back to this version, by testing CT_PAYLOAD_HAS. */
struct Since {
    uint32_t version;
};

using Outcome = ct_outcome;
using Subscription = ct_subscription;

template <class T> struct Point {
    static constexpr ct_point_type type{T::point, sizeof(T), T::version};
};

namespace detail CT_LOCAL {

inline const ct_host *host;
inline std::atomic<unsigned> attachment; /* counts the hosts, so that found points go stale */
inline void (*on_early)();
inline void (*on_load)();
inline void (*on_unload)();

template <class T> struct Found {
    static inline std::atomic<ct_point *> point;
    static inline std::atomic<unsigned> attachment;
};

/* Runs it; false, with a description, if it throws. */
template <class F, size_t N> bool completes(F &&function, char (&what)[N]) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        function();
    } catch (const std::exception &exception) {
        std::snprintf(what, N, "C++ exception \"%s\"", exception.what());
        return false;
    } catch (...) {
        std::snprintf(what, N, "C++ exception");
        return false;
    }
#else
    (void)what;
    function();
#endif
    return true;
}

template <class F> void guarded(F &&function) noexcept {
    char what[256];
    if (!completes(function, what)) host->fault(host, what);
}

inline void use(const ct_host *table) {
    host = table;
    attachment++;
}

inline bool early(const ct_host *table, ct_error *error) noexcept {
    use(table);
    return !on_early || completes(on_early, error->cause);
}

inline bool load(const ct_host *, ct_error *error) noexcept {
    return !on_load || completes(on_load, error->cause);
}

inline void unload(const ct_host *table) noexcept {
    char what[256];
    if (on_unload && !completes(on_unload, what)) table->log(table, "%s while unloading", what);
}

template <class T, class F>
Subscription subscribe(ct_handler_def def, Priority priority, Since since, F &&function) {
    using Closure = std::decay_t<F>;
    static_assert(std::is_standard_layout_v<T> && offsetof(T, size) == 0 &&
                      offsetof(T, payload_version) == sizeof(uint32_t),
                  "a payload is a plain struct that begins with size and payload_version");
    def.type = Point<T>::type;
    def.priority = priority.value;
    def.oldest_version = since.version;
    def.user = new Closure(std::forward<F>(function));
    def.release = [](void *user) { delete static_cast<Closure *>(user); };
    return host->subscribe(host, &def, nullptr);
}

template <class T> ct_point *find() {
    unsigned current = attachment.load(std::memory_order_relaxed);
    if (Found<T>::attachment.load(std::memory_order_acquire) == current) {
        return Found<T>::point.load(std::memory_order_relaxed);
    }
    ct_point *point = host->find_point(host, Point<T>::type.name);
    if (point) {
        Found<T>::point.store(point, std::memory_order_relaxed);
        Found<T>::attachment.store(current, std::memory_order_release);
    }
    return point;
}

/* Each pair sets a field if the payload has the constant, and otherwise does nothing. */
#define CT_OPTIONAL_CONSTANT(name)                                                                 \
    template <class T> auto set_##name(ct_point_def &def, int)->decltype(void(T::name)) {          \
        def.name = T::name;                                                                        \
    }                                                                                              \
    template <class T> void set_##name(ct_point_def &, long) {                                     \
    }
CT_OPTIONAL_CONSTANT(thread)
CT_OPTIONAL_CONSTANT(about)
CT_OPTIONAL_CONSTANT(oldest_version)
#undef CT_OPTIONAL_CONSTANT

template <class T> auto set_fields(ct_point_def &def, int) -> decltype(void(T::fields)) {
    def.fields = std::data(T::fields);
    def.field_count = static_cast<int>(std::size(T::fields));
}
template <class T> void set_fields(ct_point_def &, long) {
}

} // namespace CT_LOCAL

/* For a host: makes the functions below act on these hooks, as "host" or as the named part. */
CT_LOCAL inline void attach(ct_hooks *hooks, const char *id = nullptr) {
    detail::use(ct_hooks_host(hooks, id));
}

/* The C table behind all of this. */
CT_LOCAL inline const ct_host *host() {
    return detail::host;
}

/* Subscribes `void(T &)`. The id is 0 if it was refused; the host logs why. */
template <class T, class F>
CT_LOCAL Subscription before(Priority priority, F &&function, Since since = {}) {
    ct_handler_def def{};
    def.before = [](void *payload, void *user) {
        auto &handler = *static_cast<std::decay_t<F> *>(user);
        detail::guarded([&] { handler(*static_cast<T *>(payload)); });
    };
    return detail::subscribe<T>(def, priority, since, std::forward<F>(function));
}

/* Subscribes `bool(T &)`, which returns true to stand in for the program's own code. */
template <class T, class F>
CT_LOCAL Subscription replace(Priority priority, F &&function, Since since = {}) {
    ct_handler_def def{};
    def.replace = [](void *payload, void *user) {
        auto &handler = *static_cast<std::decay_t<F> *>(user);
        bool replaced = false;
        detail::guarded([&] { replaced = handler(*static_cast<T *>(payload)); });
        return replaced;
    };
    return detail::subscribe<T>(def, priority, since, std::forward<F>(function));
}

/* Subscribes `void(const T &, const Outcome &)`. */
template <class T, class F>
CT_LOCAL Subscription after(Priority priority, F &&function, Since since = {}) {
    ct_handler_def def{};
    def.after = [](const void *payload, const Outcome *outcome, void *user) {
        auto &handler = *static_cast<std::decay_t<F> *>(user);
        detail::guarded([&] { handler(*static_cast<const T *>(payload), *outcome); });
    };
    return detail::subscribe<T>(def, priority, since, std::forward<F>(function));
}

template <class T, class F> CT_LOCAL Subscription before(F &&function) {
    return before<T>(Priority{}, std::forward<F>(function));
}

template <class T, class F> CT_LOCAL Subscription replace(F &&function) {
    return replace<T>(Priority{}, std::forward<F>(function));
}

template <class T, class F> CT_LOCAL Subscription after(F &&function) {
    return after<T>(Priority{}, std::forward<F>(function));
}

CT_LOCAL inline void unsubscribe(Subscription subscription) {
    host()->unsubscribe(host(), subscription);
}

/* The C descriptor of a payload's point. */
template <class T> CT_LOCAL ct_point_def describe(ct_hot_def hot = {}) {
    ct_point_def def{};
    def.type = Point<T>::type;
    def.hot = hot;
    detail::set_thread<T>(def, 0);
    detail::set_about<T>(def, 0);
    detail::set_oldest_version<T>(def, 0);
    detail::set_fields<T>(def, 0);
    return def;
}

/* Declares the point; give `hot` for a hot one. NULL, with the reason logged, if it fails. */
template <class T> CT_LOCAL ct_point *define(ct_hot_def hot = {}) {
    ct_point_def def = describe<T>(hot);
    ct_error error{};
    ct_point *point = host()->define(host(), &def, &error);
    if (!point) host()->log(host(), "%s", error.message);
    return point;
}

/* Fills in the payload's header, then runs before handlers, replace handlers, `own` unless one
 * replaced it, and after handlers. Returns false if one did. */
template <class T, class F> CT_LOCAL bool fire(T &payload, F &&own) {
    payload.size = Point<T>::type.size;
    payload.payload_version = Point<T>::type.version;
    ct_point *point = detail::find<T>();
    Outcome outcome = point ? ct_fire_before(point, &payload) : Outcome{};
    if (!outcome.replaced) own(payload);
    if (point) ct_fire_after(point, &payload, &outcome);
    return !outcome.replaced;
}

/* The same with nothing in the middle: true means "go ahead". */
template <class T> CT_LOCAL bool fire(T &payload) {
    payload.size = Point<T>::type.size;
    payload.payload_version = Point<T>::type.version;
    ct_point *point = detail::find<T>();
    return !point || ct_fire(point, &payload);
}

/* A hot point's entry; see ct_hot_read. */
template <class T> CT_LOCAL const T *read(uint32_t key) {
    ct_point *point = detail::find<T>();
    return point ? static_cast<const T *>(ct_hot_read(point, key)) : nullptr;
}

template <class T> CT_LOCAL bool live() {
    return host()->live(host(), Point<T>::type.name);
}

} // namespace hooks

/* Writes "[id] text" to the host's log, as printf would. */
template <class... Arguments> CT_LOCAL void log(const char *format, Arguments... arguments) {
    static_assert((std::is_scalar_v<Arguments> && ...), "pass C types, such as text.c_str()");
    hooks::host()->log(hooks::host(), format, arguments...);
}

} // namespace cantrip

/* Makes a plain C struct a payload, given its ct_point_type. Write it outside any namespace. */
#define CT_C_PAYLOAD(payload, ...)                                                                 \
    template <> struct cantrip::hooks::Point<payload> {                                            \
        static constexpr ct_point_type type = __VA_ARGS__;                                         \
    }

#define CT_ON_STAGE(stage)                                                                         \
    static void ct_##stage();                                                                      \
    static const bool ct_has_##stage = (cantrip::hooks::detail::stage = ct_##stage) != nullptr;    \
    static void ct_##stage()

/* Each is followed by a block. An exception from the first two skips the addon. */
#define CT_ON_EARLY CT_ON_STAGE(on_early)
#define CT_ON_LOAD CT_ON_STAGE(on_load)
#define CT_ON_UNLOAD CT_ON_STAGE(on_unload)

/* Write it once in an addon. */
#define CT_ADDON()                                                                                 \
    extern "C" CT_ADDON_EXPORT const ct_addon_def ct_addon = {                                     \
        CT_ADDON_ABI, cantrip::hooks::detail::early, cantrip::hooks::detail::load,                 \
        cantrip::hooks::detail::unload};

#endif
