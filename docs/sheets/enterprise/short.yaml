# The least that a sheet needs: a planet, an owner and an enterprise.
planets:
  Harrow: B867745-A
owners:
  Ilsa Okonkwo: {purse: 4000000, administration: 2}
enterprises:
  Harrow Vineyards: {level: 9, kind: agricultural}
