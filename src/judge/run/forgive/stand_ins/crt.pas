{ What a contest solution uses of Turbo Pascal's screen unit, without a screen. }
unit crt;

{$hints off}

interface

procedure ClrScr;
procedure ClrEol;
procedure Delay(milliseconds: longint);
procedure GotoXY(x, y: longint);
procedure TextColor(colour: byte);
procedure TextBackground(colour: byte);
function KeyPressed: boolean;
function ReadKey: char;

implementation

procedure ClrScr; begin end;
procedure ClrEol; begin end;
procedure Delay(milliseconds: longint); begin end;
procedure GotoXY(x, y: longint); begin end;
procedure TextColor(colour: byte); begin end;
procedure TextBackground(colour: byte); begin end;
function KeyPressed: boolean; begin KeyPressed := true end;
function ReadKey: char; begin ReadKey := #13 end;

end.
