#include <stdio.h>
#include <stdbool.h>
#include <stdlib.h>
char g[10][10]; int n,m,t,ex,ey; bool ok;
int dx[4]={0,0,1,-1},dy[4]={1,-1,0,0};
void dfs(int x,int y,int s){
  if(ok) return;
  if(x==ex&&y==ey){ if(s==t) ok=true; return; }
  int r=t-s-abs(x-ex)-abs(y-ey);
  if(r<0||r%2) return;
  for(int i=0;i<4;i++){int a=x+dx[i],b=y+dy[i];
    if(a<0||b<0||a>=n||b>=m||g[a][b]=='X') continue;
    char c=g[a][b]; g[a][b]='X'; dfs(a,b,s+1); g[a][b]=c;}
}
int main(){
  while(scanf("%d%d%d",&n,&m,&t)==3&&n){int sx,sy,w=0;
    for(int i=0;i<n;i++)for(int j=0;j<m;j++){scanf(" %c",&g[i][j]);
      if(g[i][j]=='S')sx=i,sy=j; if(g[i][j]=='D')ex=i,ey=j; if(g[i][j]=='X')w++;}
    ok=false; g[sx][sy]='X';
    if(n*m-w>t) dfs(sx,sy,0);
    puts(ok?"YES":"NO");}
}
