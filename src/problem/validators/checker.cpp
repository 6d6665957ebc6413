// The answers, one to a line and in the same letter case. Blanks at the end of a line do not matter.
#include <string>

#include "testlib.h"

int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    int cases = 0;
    while (!ans.seekEof()) {
        const std::string expected = ans.readString();
        std::string got = ouf.readString();
        got.erase(got.find_last_not_of(" \t\r\f") + 1);
        cases++;
        if (got != expected) quitf(_wa, "case %d: expected %s on a line of its own", cases, expected.c_str());
    }
    if (!ouf.seekEof()) quitf(_wa, "there is more output after the last answer");
    quitf(_ok, "%d cases", cases);
}
