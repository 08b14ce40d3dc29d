/* Linked before the archive's importer, since Assimp is not instrumented. */
#include "import/assimp/absent.c" // NOLINT(bugprone-suspicious-include)
