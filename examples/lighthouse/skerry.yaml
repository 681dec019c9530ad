name: Skerry Light
crowns: 11
oil: 3
wrecks: 2
