#include "engine/render/tuning/sweep.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/support/stopwatch.h"

namespace gnomon {
namespace {

constexpr size_t finalists = 5;
/// They are joined by the setting in use.
constexpr size_t final_runs = finalists + 1;

/// Fewer could not tell a winner from luck.
uint32_t final_rounds(const SweepConfig& config) {
    return std::max(3 * config.repeats, 15U);
}

std::vector<Size> shapes_for(const Device& device, const std::vector<Size>& extra) {
    // One step past what a GPU can do, so that the heat map shows the edge. CPUs allow far more, to no gain.
    constexpr uint32_t longest = 1024;
    const size_t most = 2 * std::min<size_t>(device.max_group_items, longest);
    std::vector<Size> shapes;
    for (uint32_t height = 1; height <= longest; height *= 2) {
        for (uint32_t width = 1; width <= longest; width *= 2) {
            const Size shape{width, height};
            if (shape.area() >= 32 && shape.area() <= most) shapes.push_back(shape);
        }
    }
    for (const Size& shape : extra) {
        if (std::find(shapes.begin(), shapes.end(), shape) == shapes.end()) shapes.push_back(shape);
    }
    return shapes;
}

struct Variant {
    KernelChoice choice;
    std::string label;
};

/// Every combination of the macros that have several values. The first has the first of each.
std::vector<Macros> combinations_of(const MacroChoices& choices) {
    std::vector<Macros> all(1);
    for (const auto& [name, values] : choices) {
        if (values.size() == 1) continue;
        for (const Macros& so_far : std::exchange(all, {})) {
            for (const std::string& value : values) all.emplace_back(so_far)[name] = value;
        }
    }
    return all;
}

std::vector<Variant> walks_for(const PassReport& pass) {
    if (!pass.stack) return std::vector<Variant>(1);
    std::vector<Variant> variants;
    for (const Walk walk : pass.walks) {
        for (const Stack stack : {Stack::private_memory, Stack::local_memory}) {
            const std::string how = walk == Walk::plain ? "" : fmt::format(", {}", name_of(walk));
            if (walk == Walk::beam && stack == Stack::local_memory) continue;
            Variant& variant = variants.emplace_back();
            variant.choice.stack = stack;
            variant.choice.walk = walk;
            variant.label = fmt::format("{} stack{}", name_of(stack), how);
        }
    }
    return variants;
}

std::vector<Variant> variants_for(const PassReport& pass) {
    std::vector<Variant> variants;
    for (const Macros& macros : combinations_of(pass.macro_choices)) {
        for (Variant& variant : walks_for(pass)) {
            variant.choice.macros = macros;
            if (!macros.empty()) variant.label += (variant.label.empty() ? "" : ", ") + macros_text(macros);
            variants.push_back(std::move(variant));
        }
    }
    return variants;
}

}  // namespace

KernelChoice choice_of(const PassReport& pass) {
    return {pass.group, pass.stack, pass.walk,
            pass.macros.empty() ? combinations_of(pass.macro_choices).front() : pass.macros};
}

bool wins_beyond_noise(const std::vector<double>& ms, const std::vector<double>& against) {
    constexpr double least_gain = 0.02;
    return !ms.empty() && !against.empty() && quantile(ms, 0.75) < quantile(against, 0.25) &&
           median(ms) < (1 - least_gain) * median(against);
}

double Trial::median_ms() const {
    return median(ms);
}

double Trial::spread_ms() const {
    return quantile(ms, 0.75) - quantile(ms, 0.25);
}

bool are_unsteady(std::span<const Trial> trials) {
    // On a CPU the spread is about a tenth of the median when nothing else runs, and a fifth or more when something
    // does.
    constexpr double most_spread = 1.0 / 6;
    double spreads = 0;
    double medians = 0;
    for (const Trial& trial : trials) {
        spreads += trial.spread_ms();
        medians += trial.median_ms();
    }
    return spreads > most_spread * medians;
}

Sweep::Sweep(Renderer& renderer, Settings settings, Size picture, SweepConfig config)
    : renderer_(renderer),
      settings_{.camera = settings.camera,
                .lighting = std::move(settings.lighting),
                .transport = settings.transport,
                .look = settings.look},
      picture_(picture),
      config_(std::move(config)),
      primitives_(primitive_count(renderer.device().scene())) {
    renderer_.denoiser().forget();
    settings_.launch.traversal = Traversal::bvh;
    for (const PassReport& pass : renderer_.passes(settings_, picture_)) {
        in_use_[pass.name] = choice_of(pass);
        if (pass.group.area() < TEAM_LANES || !std::has_single_bit(pass.group.area()))
            config_.extra_shapes.push_back(pass.group);
    }
    settings_.launch.ignores_tuning = true;
    untuned_ = settings_.launch;
    for (const PassReport& pass : renderer_.passes(settings_, picture_)) {
        untuned_.kernels[pass.name] = choice_of(pass);
        kernels_.push_back(pass.name);
    }
    choose_size();
    reference_ = checked_picture(untuned_);
    list_trials(renderer_.passes(settings_, size()));
}

void Sweep::choose_size() {
    const Context& context = renderer_.device().compute().context;
    const auto full = static_cast<double>(picture_.area());
    const double most =
        std::min(full, static_cast<double>(context.device().max_allocation) / (AOV_COUNT * sizeof(vec4)));
    for (double pixels = std::min(most, 128.0 * 72);;) {
        const double scale = std::sqrt(pixels / full);
        const auto side = [&](uint32_t whole) { return std::max(static_cast<uint32_t>(whole * scale), 1U); };
        film_.reset(context, {side(picture_.width), side(picture_.height)}, {0, side(picture_.height)},
                    layers_for(settings_));
        resolved_.reserve(context, 4 * size().area(), "the picture");
        draw(untuned_);
        const double affordable =
            std::min(most, pixels * config_.frame_budget_ms / renderer_.device().launcher().total_ms());
        if (affordable < 1.5 * pixels && (affordable < most || pixels == most)) return;
        pixels = std::min(affordable, 16 * pixels);
    }
}

void Sweep::list_trials(const std::vector<PassReport>& passes) {
    const Device& device = renderer_.device().compute().context.device();
    // A frame times every kernel, so each run tries one shape and one variant on all of them.
    std::vector<Run> runs;
    for (const Size& shape : shapes_for(device, config_.extra_shapes)) {
        const size_t first_run = runs.size();
        for (const PassReport& pass : passes) {
            if (!pass.per_pixel && shape.height > 1) continue;
            size_t run = first_run;
            for (Variant& variant : variants_for(pass)) {
                variant.choice.group = shape;
                if (run == runs.size()) runs.emplace_back();
                runs[run++].push_back(trials_.size());
                trials_.push_back({pass.name, variant.choice, variant.label});
            }
        }
    }
    for (const Run& run : runs) tasks_.emplace_back([run](Sweep& sweep) { sweep.check(run); });
    for (uint32_t round = 0; round < config_.repeats; ++round) {
        for (const Run& run : runs) tasks_.emplace_back([run](Sweep& sweep) { sweep.time(run); });
    }
    tasks_.emplace_back([](Sweep& sweep) { sweep.queue_finals(); });
}

bool Sweep::step() {
    constexpr double enough_ms = 25;
    for (const Stopwatch watch; !tasks_.empty() && watch.ms() < enough_ms; ++tasks_done_) {
        const std::function<void(Sweep&)> task = std::move(tasks_.front());
        tasks_.pop_front();
        task(*this);
    }
    return !tasks_.empty();
}

double Sweep::progress() const {
    const size_t finals = finals_queued_ ? 0 : final_runs * final_rounds(config_) + 1;
    return static_cast<double>(tasks_done_) / static_cast<double>(tasks_done_ + tasks_.size() + finals);
}

void Sweep::draw(const LaunchSettings& launch) {
    settings_.launch = launch;
    Launcher& launcher = renderer_.device().launcher();
    launcher.run([&] {
        launcher.clear_times();
        // A GPU that also draws a window takes a while to turn to OpenCL, which must not count as the first kernel's
        // time.
        resolved_.fill(0);
        renderer_.add_sample(settings_, film_, film_.rows, {});
        renderer_.resolve(settings_, film_, 1, {resolved_.handle()});
    });
}

size_t Sweep::checked_picture(const LaunchSettings& launch) {
    renderer_.scramble();
    film_.pixels.fill(0);
    draw(launch);
    const size_t pixels = size().area();
    read_back_.resize(pixels + (pixels + 3) / 4);
    film_.pixels.read(std::span(read_back_).first(pixels));
    resolved_.read({reinterpret_cast<uint8_t*>(&read_back_[pixels]), 4 * pixels});
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(read_back_.data()), read_back_.size() * sizeof(vec4)});
}

LaunchSettings Sweep::launch_for(const Run& run) const {
    LaunchSettings launch = untuned_;
    for (const size_t index : run) {
        const Trial& trial = trials_[index];
        if (trial.refusal.empty() && !trial.differs) launch.kernels[trial.kernel] = trial.choice;
    }
    return launch;
}

std::string Sweep::refusal_of(size_t index) {
    const Trial& trial = trials_[index];
    settings_.launch = launch_for({index});
    try {
        for (const PassReport& pass : renderer_.passes(settings_, size())) {
            if (pass.name != trial.kernel) continue;
            if (pass.plan.refusal) return pass.plan.refusal->reason;
            if (pass.walk != trial.choice.walk)
                return fmt::format("{} cannot take the {} walk in {}x{} work-groups.", pass.name,
                                   name_of(trial.choice.walk.value()), pass.group.width, pass.group.height);
        }
    } catch (const BuildError& error) {
        return error.what();
    }
    return "";
}

void Sweep::check(const Run& run) {
    for (const size_t index : run) trials_[index].refusal = refusal_of(index);
    if (launch_for(run) == untuned_ || checked_picture(launch_for(run)) == reference_) return;
    for (const size_t index : run) {
        if (trials_[index].refusal.empty()) trials_[index].differs = checked_picture(launch_for({index})) != reference_;
    }
}

void Sweep::time(const Run& run) {
    const auto can_run = [&](size_t index) { return trials_[index].refusal.empty() && !trials_[index].differs; };
    if (std::none_of(run.begin(), run.end(), can_run)) return;
    draw(launch_for(run));
    for (const KernelTime& time : renderer_.device().launcher().times()) {
        for (const size_t index : run) {
            if (!can_run(index) || trials_[index].kernel != time.name) continue;
            trials_[index].ms.push_back(time.ms);
            if (finals_queued_) trials_[index].final_ms.push_back(time.ms);
        }
    }
}

void Sweep::queue_finals() {
    std::vector<Run> runs(final_runs);
    for (const std::string& kernel : kernels_) {
        std::vector<std::pair<double, size_t>> ranking;
        const Trial* held = in_use(kernel);
        if (held != nullptr) runs.back().push_back(static_cast<size_t>(held - trials_.data()));
        for (size_t i = 0; i < trials_.size(); ++i) {
            if (trials_[i].kernel == kernel && trials_[i].usable() && &trials_[i] != held)
                ranking.emplace_back(trials_[i].median_ms(), i);
        }
        std::sort(ranking.begin(), ranking.end());
        for (size_t place = 0; place < std::min(finalists, ranking.size()); ++place)
            runs[place].push_back(ranking[place].second);
    }
    for (uint32_t round = 0; round < final_rounds(config_); ++round) {
        for (const Run& run : runs) tasks_.emplace_back([run](Sweep& sweep) { sweep.time(run); });
    }
    tasks_.emplace_back([](Sweep& sweep) { sweep.race_the_exhaustive_tracer(); });
    finals_queued_ = true;
}

void Sweep::race_the_exhaustive_tracer() {
    constexpr uint32_t a_handful = 64;
    if (primitives_ > a_handful || primitives_ == 0 || renderer_.device().device_scene().levels().is_two_level())
        return;
    LaunchSettings tree = untuned_;
    tree.kernels = winners({}).kernels;
    LaunchSettings exhaustive = tree;
    exhaustive.traversal = Traversal::exhaustive;
    if (checked_picture(exhaustive) != reference_) return;
    std::array<std::vector<double>, 2> times;
    for (uint32_t i = 0; i < 2 * final_rounds(config_); ++i) {
        draw(i % 2 == 0 ? tree : exhaustive);
        times[i % 2].push_back(renderer_.device().launcher().total_ms());
    }
    if (wins_beyond_noise(times[0], times[1])) exhaustive_wins_ = false;
    if (wins_beyond_noise(times[1], times[0])) exhaustive_wins_ = true;
}

const Trial* Sweep::best(std::string_view kernel) const {
    const Trial* best = nullptr;
    for (const Trial& trial : trials_) {
        if (trial.kernel == kernel && trial.usable() && (best == nullptr || trial.median_ms() < best->median_ms()))
            best = &trial;
    }
    return best;
}

const Trial* Sweep::trial_of(std::string_view kernel, const Choices& choices) const {
    const auto choice = choices.find(kernel);
    if (choice == choices.end()) return nullptr;
    const auto found = std::find_if(trials_.begin(), trials_.end(), [&](const Trial& trial) {
        return trial.kernel == kernel && trial.choice == choice->second;
    });
    return found == trials_.end() ? nullptr : &*found;
}

const Trial* Sweep::untuned(std::string_view kernel) const {
    return trial_of(kernel, untuned_.kernels);
}

const Trial* Sweep::in_use(std::string_view kernel) const {
    const Trial* stored = trial_of(kernel, in_use_);
    return stored != nullptr && stored->refusal.empty() && !stored->differs ? stored : untuned(kernel);
}

const Trial* Sweep::chosen(std::string_view kernel) const {
    const Trial* held = in_use(kernel);
    const Trial* choice = held;
    for (const Trial& trial : trials_) {
        // The times that made it a finalist may have been luck, so only the later ones count.
        if (held == nullptr || trial.kernel != kernel || !wins_beyond_noise(trial.final_ms, held->final_ms)) continue;
        if (choice == held || trial.median_ms() < choice->median_ms()) choice = &trial;
    }
    return choice;
}

Tuning Sweep::winners(Tuning earlier) const {
    for (const std::string& kernel : kernels_) {
        const Trial* winner = chosen(kernel);
        if (winner == trial_of(kernel, in_use_)) continue;
        if (winner == untuned(kernel)) {
            earlier.kernels.erase(kernel);
        } else {
            earlier.kernels[kernel] = winner->choice;
        }
    }
    if (exhaustive_wins_) {
        uint32_t& most = earlier.exhaustive_up_to;
        most = *exhaustive_wins_ ? std::max(most, primitives_) : std::min(most, primitives_ - 1);
    }
    return earlier;
}

}  // namespace gnomon
