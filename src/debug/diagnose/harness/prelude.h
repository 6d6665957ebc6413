// Goes before the code of an instrumented source. It says `signed`, since contestants redefine `int`.
#ifdef __cplusplus
extern "C" {
#endif
extern signed tempter_choice[];
signed tempter_test(signed, signed), tempter_enter(signed);
void tempter_leave(signed *), tempter_turn(signed), tempter_step(signed);
void tempter_note(signed, const volatile void *, unsigned, signed);
#ifdef __cplusplus
}
template <class Tempter> Tempter &tempter_see(signed tempter_id, Tempter &tempter_value) {
    tempter_note(tempter_id, &tempter_value, sizeof tempter_value, __builtin_classify_type(tempter_value));
    return tempter_value;
}
template <class Tempter> const Tempter &tempter_see(signed tempter_id, const Tempter &tempter_value) {
    tempter_note(tempter_id, &tempter_value, sizeof tempter_value, __builtin_classify_type(tempter_value));
    return tempter_value;
}
#else
#define tempter_see(id, value) ({ \
    __auto_type tempter_value = value; \
    tempter_note(id, &tempter_value, sizeof tempter_value, __builtin_classify_type(tempter_value)); \
    tempter_value; \
})
#endif
