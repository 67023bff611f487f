// Two symbols that code built for Microsoft's linker refers to, and that MinGW's libraries lack.

int _fltused;

// The table of virtual functions of `type_info`. A panic names it, and never calls through it.
void *type_info_table __asm__("\"??_7type_info@@6B@\"");
