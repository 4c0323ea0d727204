"""What the names in k-Means code say, in English and German. Case and underscores do not count.

A name only suggests what to try. The probe decides by what the code then does.
"""

import re

_CENTRE = "cent|zentr|mean|mitte|schwerp|proto"
_ROUNDS = "iter|round|runde|step|schritt|epoch|durchl|durchg"
_VERB = (
    "run|do|fit|train|execute|perform|solve|compute|calc(ulate)?|process|apply|find|get"
    "|starte?n?|berechnen?|rechne|finde|(aus|durch)f(ue|ü)hren|f(ue|ü)hre|aus|gruppieren?"
)
_ALGORITHM = "kmeans?|lloyds?|cluster(s|n|e|ing|i[sz]e)?|algorithm(us)?|predict"

PATTERNS = {
    # classes and methods
    "kmeans": "kmean|lloyd|kmittel",
    "clustering": "kmean|lloyd|kmittel|cluster",
    "euclidean": "eu[ck]l|^[el]2$",
    "whole-run": f"^({_VERB})?({_ALGORITHM})*({_VERB}|data|daten|points|punkte)?$",
    "step": "^(re)?(assign|update|move|step)|zuordn|^ordne|verschieb|aktualisier|schritt$|step$",
    "preparation": "^init",
    "setter": "^(set|add)|hinzuf",
    "getter": "^(get|is|has|gib|ist|hat|liefere)|geben$",
    "aside": "^(main$|print|show|draw|plot|read|load|write|save|predict|elbow|zeig|zeichne|lies)"
    "|^(set|add|tostring)|medoid|median|fuzzy",
    # inputs
    "start": f"{_CENTRE}|start|init|seed|anfang|^c[xy]$",
    "points": "point|punkt|dat[ae]|sample|input|vector|vektor|^(x|pts)$",
    "spare": "test|valid",
    "pixels": "rgb|pixel|colou?r|farbe",
    "k": f"^(num|n|anzahl)?k$|cluster|group|gruppe|klasse|{_CENTRE}",
    "limit": f"{_ROUNDS}|limit|^max$",
    "at-most": "max|limit|h(oe|ö)chst",
    "tolerance": "^(e|eps.*|t)$|tol|thresh|delta|change|shift|move|conv|prec|schwell|genau|grenz",
    "seed": "seed|saat",
    "restarts": "restart|tries|trials|runs|attempts|versuche|ninit|neustart",
    "dimensions": "^d$|dim|feature|attribut|col(umn)?s|merkmal|spalten",
    "size": "^(n|size)$|point|punkt|sample|rows|zeilen|length|obs|record|instanc",
    "verbose": "verbose|debug|print|log|ausgabe|trace",
    "metric": "dist|metri|measure|norm|abstand",
    # a point's fields
    "axis": "^(m|p|pos|coord|koord)?[xyz](pos|coord.*|koord.*|wert|val.*)?$",
    "weight": "weight|gewicht|count|freq",
    "number": "^(point|punkt)?(id|idx|index|nr|num(b|m)er)$",
    # results
    "assignments": "label|assign|cluster|zuord|zugeh|member|group|gruppe|klasse|result|ergebnis",
    "centres": f"{_CENTRE}|cluster",
    "iterations": _ROUNDS,
    "converged": "converged|konvergiert",
    "scratch": "^(get|gib)?(old|new|prev|last|next|te?mp|alte?|neue?|init|start|max)"
    "|(old|alt)$|size|sum|groe(ss|ß)e|history",
}


def says(name: str, meaning: str) -> bool:
    return re.search(PATTERNS[meaning], name.lower().replace("_", "")) is not None
