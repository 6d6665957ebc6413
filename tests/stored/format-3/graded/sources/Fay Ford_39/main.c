#include <stdio.h>
#include <string.h>
int main(){int n,m,t;char g[8][8];int d[8][8],qx[99],qy[99],dx[]={0,0,1,-1},dy[]={1,-1,0,0};
 while(scanf("%d%d%d",&n,&m,&t)==3&&n){int h=0,e=0,ans=-1;memset(d,-1,sizeof d);
  for(int i=0;i<n;i++){scanf("%s",g[i]);for(int j=0;j<m;j++)if(g[i][j]=='S'){qx[e]=i;qy[e++]=j;d[i][j]=0;}}
  while(h<e){int x=qx[h],y=qy[h++];if(g[x][y]=='D'){ans=d[x][y];break;}
   for(int k=0;k<4;k++){int a=x+dx[k],b=y+dy[k];if(a>=0&&b>=0&&a<n&&b<m&&g[a][b]!='X'&&d[a][b]<0){d[a][b]=d[x][y]+1;qx[e]=a;qy[e++]=b;}}}
  puts(ans==t?"YES":"NO");}
}
