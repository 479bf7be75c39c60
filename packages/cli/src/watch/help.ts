export const help = `↑ ↓ or j k   Select a row
← → or p     Switch the preview: screen, conversation, diff
PgUp PgDn    Scroll the preview; so do Ctrl-U, Ctrl-D, Space, Home and End
Tab          Switch between sessions and jobs
/            Filter the rows; Esc shows all again
c            Create a session
n            Start a loop with the defaults of mam.yaml
R  A         Run the backlog again; continue all loops that can go on
q            Quit. The sessions run on

On a session                            On a job or a loop
Enter  Answer its dialog, or attach     a  Attach to its session
a      Attach                           r  Retry, or continue
s      Send a message                   x  Cancel
i      Interrupt its turn               s  Send a note     z  Pause     u  Undo
l      Let held work go on              Signs
f      Fork                             !  Needs you     *  Unread
h      Hand over                        ~  At work       z  At a limit
r      Restart, or resume               ?  Unknown
x      Stop                             +  Passed        -  Failed`;
