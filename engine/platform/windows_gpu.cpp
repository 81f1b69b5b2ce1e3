// On a laptop with two GPUs, NVIDIA's and AMD's drivers give the discrete one to a program that exports these. What the
// user has chosen for the program in the system's graphics settings comes first.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) unsigned long AmdPowerXpressRequestHighPerformance = 1;
}
