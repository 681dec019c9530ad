# The least that a sheet needs: a planet, an owner and an enterprise.
planets:
  Harrow: B867745-A
owners:
  Ilsa Okonkwo: {purse: 400000, administration: 1}
enterprises:
  Harrow Vineyards: {level: 6, kind: agricultural}
